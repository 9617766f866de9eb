/** @import { Adapter, Item, Refusal } from '../common/types.js' */

// Wide, so that a shelf's items are ready before it is scrolled sideways.
const NEAR_MARGIN = '1200px 6000px';
const SETTLE_MS = 50;
const SLICE_MS = 12;
// Reading the lead, or judging a page that was refused, looks at the whole page.
const SHORTEST_REST_MS = 500;
const LONGEST_REST_MS = 3000;
// After this many changes one scan of the page is cheaper than one for each.
const FLOOD = 300;
const WATCHED_ATTRIBUTES = ['href', 'hidden', 'permalink', 'score'];

/** @param {Node} node */
const isOurs = (node) => node instanceof Element && node.hasAttribute('data-baitlens');

/** @param {Node} node The card, the notice or a style sheet of ours. */
const isOwnPart = (node) => node instanceof Element && node.hasAttribute('data-baitlens-part');

/** Finds the page's items as they near the viewport, and tells when one changes or goes. */
export class Watcher {
  /** @type {Refusal | null} */
  refusal = null;
  #adapter;
  #report;
  #signal;
  #viewport;
  /** @type {Map<Element, {isNear: boolean, isItem: boolean, isStale: boolean}>} */
  #candidates = new Map();
  /** @type {Set<Element>} */
  #toScan = new Set([document.documentElement]);
  /** @type {Set<Element>} */
  #toRead = new Set();
  /** @type {Element | undefined} */
  #lead;
  #address = location.href;
  #hasRemovals = false;
  #isWholePageStale = true;
  #wholePageDue = 0;
  #timer = 0;
  #timerDue = Infinity;

  /**
   * @param {Adapter} adapter
   * @param {(source: Element, item: Item | null) => void} report
   * @param {AbortSignal} signal
   */
  constructor(adapter, report, signal) {
    this.#adapter = adapter;
    this.#report = report;
    this.#signal = signal;
    const margins = { rootMargin: NEAR_MARGIN, scrollMargin: NEAR_MARGIN };
    this.#viewport = new IntersectionObserver((entries) => this.#onViewport(entries), margins);
    const mutations = new MutationObserver((records) => this.#onMutations(records));
    mutations.observe(document.documentElement, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: WATCHED_ATTRIBUTES,
    });
    const lookAgain = () => {
      this.#isWholePageStale = true;
      this.#schedule(SETTLE_MS);
    };
    document.addEventListener('visibilitychange', lookAgain, { signal });
    // A click may close a log-in box or unfold an article by style alone.
    for (const event of ['popstate', 'load', 'click']) addEventListener(event, lookAgain, { signal });
    signal.addEventListener('abort', () => {
      mutations.disconnect();
      this.#viewport.disconnect();
      clearTimeout(this.#timer);
    });
    this.#schedule(0);
  }

  /** @param {number} delay */
  #schedule(delay) {
    const due = performance.now() + delay;
    if (due >= this.#timerDue || this.#signal.aborted) return;
    clearTimeout(this.#timer);
    this.#timerDue = due;
    this.#timer = setTimeout(() => this.#work(), delay);
  }

  /** @param {MutationRecord[]} records */
  #onMutations(records) {
    for (const { type, target, addedNodes, removedNodes } of records) {
      if (type === 'childList' && removedNodes.length === 0 && [...addedNodes].every(isOurs)) continue;
      if (type === 'childList' && [...addedNodes, ...removedNodes].every(isOwnPart)) continue;
      const element = target instanceof Element ? target : target.parentElement;
      if (!element) continue;
      this.#isWholePageStale = true;
      this.#hasRemovals ||= removedNodes.length > 0;
      // The lead's chip must not linger on the next video's title.
      if (this.#lead?.contains(element)) this.#wholePageDue = 0;
      for (let around = /** @type {Element | null} */ (element); around; around = around.parentElement) {
        if (this.#candidates.has(around)) this.#markStale(around);
      }
      if (this.#toScan.size > FLOOD) this.#toScan = new Set([document.documentElement]);
      if (!this.#toScan.has(document.documentElement)) {
        const candidate = element.closest(this.#adapter.selector);
        if (candidate && !this.#candidates.has(candidate)) this.#toScan.add(candidate);
        for (const node of addedNodes) if (node instanceof Element) this.#toScan.add(node);
      }
      // A chip that the page threw out lay beside its item rather than inside it.
      if ([...removedNodes].some(isOurs)) this.#toScan.add(element);
      this.#schedule(SETTLE_MS);
    }
  }

  /** @param {IntersectionObserverEntry[]} entries */
  #onViewport(entries) {
    for (const { target, isIntersecting, boundingClientRect } of entries) {
      const state = this.#candidates.get(target);
      if (!state) continue;
      // An element with `display: contents` has no box, so it would never come near.
      state.isNear =
        isIntersecting || (boundingClientRect.width === 0 && getComputedStyle(target).display === 'contents');
      if (state.isNear && (state.isStale || !state.isItem)) this.#toRead.add(target);
    }
    if (this.#toRead.size > 0) this.#schedule(0);
  }

  /** @param {Element} element */
  #markStale(element) {
    const state = this.#candidates.get(element);
    if (!state) return;
    state.isStale = true;
    if (state.isNear || state.isItem) this.#toRead.add(element);
  }

  #markAllStale() {
    for (const element of this.#candidates.keys()) this.#markStale(element);
  }

  #work() {
    this.#timerDue = Infinity;
    if (this.#hasRemovals) this.#sweep();
    if (document.hidden) return;
    const started = performance.now();
    if (this.#address !== location.href) {
      this.#address = location.href;
      this.#isWholePageStale = true;
      this.#wholePageDue = 0;
      this.#markAllStale();
    }
    if (this.#isWholePageStale && started >= this.#wholePageDue) this.#readWholePage();
    else if (!this.refusal && this.#toRead.size > 0) this.refusal = this.#adapter.refusal?.() ?? null;

    if (!this.refusal) this.#scan();
    else this.#toScan = new Set([document.documentElement]);
    for (const element of this.#toRead) {
      this.#read(element);
      if (performance.now() - started > SLICE_MS) break;
    }
    if (this.#toRead.size > 0) this.#schedule(0);
    else if (this.#isWholePageStale) this.#schedule(Math.max(0, this.#wholePageDue - performance.now()));
  }

  #readWholePage() {
    this.#isWholePageStale = false;
    const started = performance.now();
    const wasRefused = this.refusal !== null;
    this.refusal = this.#adapter.refusal?.() ?? null;
    if (wasRefused && !this.refusal) this.#markAllStale();
    const item = this.refusal ? null : (this.#adapter.readLead?.() ?? null);
    if (this.#lead && this.#lead !== item?.title) this.#report(this.#lead, null);
    this.#lead = item?.title;
    if (item) this.#report(item.title, { ...item, isLead: true });
    // The more it costs on this page, the less often it is done.
    const cost = performance.now() - started;
    this.#wholePageDue = started + Math.min(LONGEST_REST_MS, Math.max(SHORTEST_REST_MS, 50 * cost));
  }

  #scan() {
    const { selector, isPlausible } = this.#adapter;
    for (const root of this.#toScan) {
      if (!root.isConnected) continue;
      for (const element of [...(root.matches(selector) ? [root] : []), ...root.querySelectorAll(selector)]) {
        if (this.#candidates.has(element)) {
          if (root !== document.documentElement) this.#markStale(element);
        } else if (isPlausible?.(element) ?? true) {
          this.#candidates.set(element, { isNear: false, isItem: false, isStale: true });
          this.#viewport.observe(element);
        }
      }
    }
    this.#toScan.clear();
  }

  /** @param {Element} element */
  #read(element) {
    this.#toRead.delete(element);
    const state = this.#candidates.get(element);
    if (!state) return;
    const item = this.refusal ? null : this.#adapter.read(element);
    state.isStale = false;
    state.isItem = item !== null;
    this.#report(element, item);
  }

  /** Lets go of what has left the page, so that memory stays flat. */
  #sweep() {
    this.#hasRemovals = false;
    if (this.#lead && !this.#lead.isConnected) this.#wholePageDue = 0;
    for (const element of this.#candidates.keys()) {
      if (element.isConnected) continue;
      this.#candidates.delete(element);
      this.#toRead.delete(element);
      this.#viewport.unobserve(element);
      this.#report(element, null);
    }
  }
}
