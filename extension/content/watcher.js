/** @import { Adapter, Refusal } from '../common/types.js' */
import { Horizon } from './horizon.js';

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

/** @param {Node} node A card, a button, the notice or a style sheet of ours. */
const isOwnPart = (node) => node instanceof Element && node.hasAttribute('data-baitlens-part');

/**
 * Finds the page's items as they near the viewport, and tells when one changes or goes.
 * @template Found
 */
export class Watcher {
  /** @type {Refusal | null} */
  refusal = null;
  #adapter;
  #report;
  #signal;
  #horizon = new Horizon(() => this.#schedule(0));
  /** @type {Map<Element, boolean>} Whether each was an item when it was last read. */
  #candidates = new Map();
  /** @type {Set<Element>} */
  #toScan = new Set([document.documentElement]);
  /** @type {Set<Element>} Items that have changed. */
  #toRead = new Set();
  /** @type {Element | undefined} */
  #lead;
  #address = location.href;
  #hasRemovals = false;
  #isWholePageStale = true;
  #wholePageDue = 0;
  /** @type {number | undefined} What judging the page took, while its lead is still to be read. */
  #judgingMs;
  #timer = 0;
  #timerDue = Infinity;

  /**
   * @param {Adapter<Found>} adapter
   * @param {(source: Element, item: Found | null) => void} report
   * @param {AbortSignal} signal
   */
  constructor(adapter, report, signal) {
    this.#adapter = adapter;
    this.#report = report;
    this.#signal = signal;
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
      this.#horizon.clear();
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

  /** @param {Element} element */
  #markStale(element) {
    if (this.#candidates.get(element)) this.#toRead.add(element);
    else this.#horizon.add(element);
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
    if (this.#judgingMs === undefined && this.#isWholePageStale && started >= this.#wholePageDue) {
      this.#isWholePageStale = false;
      this.#judgePage();
      this.#judgingMs = performance.now() - started;
      if (this.#judgingMs > SLICE_MS) return this.#schedule(0);
    } else if (!this.refusal && (this.#hasReading() || this.#judgingMs !== undefined)) {
      this.#judgePage();
    }
    if (this.#judgingMs !== undefined) this.#readLead(this.#judgingMs);

    if (!this.refusal) this.#scan();
    else this.#toScan = new Set([document.documentElement]);
    do {
      const element = this.#toRead.values().next().value ?? this.#horizon.take();
      if (!element) break;
      this.#read(element);
    } while (performance.now() - started < SLICE_MS);
    if (this.#hasReading()) this.#schedule(0);
    else if (this.#isWholePageStale) this.#schedule(Math.max(0, this.#wholePageDue - performance.now()));
  }

  #hasReading() {
    return this.#toRead.size > 0 || this.#horizon.hasDue();
  }

  #judgePage() {
    const wasRefused = this.refusal !== null;
    this.refusal = this.#adapter.refusal?.() ?? null;
    if (wasRefused && !this.refusal) this.#markAllStale();
  }

  /** @param {number} judgingMs */
  #readLead(judgingMs) {
    this.#judgingMs = undefined;
    const started = performance.now();
    const item = this.refusal ? null : (this.#adapter.readLead?.() ?? null);
    if (this.#lead && this.#lead !== item?.title) this.#report(this.#lead, null);
    this.#lead = item?.title;
    if (item) this.#report(item.title, { ...item, isLead: true });
    // The more it costs on this page, the less often it is done.
    const cost = judgingMs + performance.now() - started;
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
          this.#candidates.set(element, false);
          this.#horizon.add(element);
        }
      }
    }
    this.#toScan.clear();
  }

  /** @param {Element} element */
  #read(element) {
    this.#toRead.delete(element);
    const item = this.refusal ? null : this.#adapter.read(element);
    const wasItem = this.#candidates.get(element);
    if (item && !wasItem) this.#horizon.countItem();
    // It may only have gone out of sight, and be an item again once it is shown.
    if (!item && wasItem) this.#horizon.add(element);
    this.#candidates.set(element, item !== null);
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
      this.#horizon.delete(element);
      this.#report(element, null);
    }
  }
}
