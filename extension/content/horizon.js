// Wide, so that a shelf's items are ready before it is scrolled sideways.
const NEAR_MARGIN = '1200px 6000px';
const FARTHEST_AHEAD = 8000;
const ITEMS_A_ROUND = 40;
// Elements are kept in the order in which they were found, so a long run of distant ones is the end.
const DISTANT_RUN = 100;

/**
 * Says which unread elements are due: those near the viewport, and then enough of the next ones to
 * fill a round. Each round of chips has the page painted again, which costs more than the chips do.
 */
export class Horizon {
  /** @type {Set<Element>} */
  #unread = new Set();
  /** @type {Set<Element>} */
  #near = new Set();
  /** @type {Element[] | undefined} The nearest last. */
  #ahead;
  #itemsInRound = 0;
  #viewport;

  /** @param {() => void} onDue */
  constructor(onDue) {
    const margins = { rootMargin: NEAR_MARGIN, scrollMargin: NEAR_MARGIN };
    this.#viewport = new IntersectionObserver((entries) => {
      for (const entry of entries) {
        if (this.#unread.has(entry.target) && isNear(entry)) this.#near.add(entry.target);
        else this.#near.delete(entry.target);
      }
      if (this.#near.size > 0) onDue();
    }, margins);
  }

  /** @param {Element} element */
  add(element) {
    this.#unread.add(element);
    this.#viewport.observe(element);
  }

  /** @param {Element} element */
  delete(element) {
    this.#unread.delete(element);
    this.#near.delete(element);
    this.#viewport.unobserve(element);
  }

  clear() {
    this.#viewport.disconnect();
  }

  countItem() {
    this.#itemsInRound++;
  }

  hasDue() {
    return this.#near.size > 0 || this.#itemsInRound > 0;
  }

  /** @returns {Element | undefined} The next to read, or nothing once the round is over. */
  take() {
    const element = this.#near.values().next().value ?? this.#nextAhead();
    if (element) this.delete(element);
    else [this.#ahead, this.#itemsInRound] = [undefined, 0];
    return element;
  }

  #nextAhead() {
    if (this.#itemsInRound % ITEMS_A_ROUND === 0) return undefined;
    this.#ahead ??= this.#withinReach();
    let element;
    do element = this.#ahead.pop();
    while (element && !this.#unread.has(element));
    return element;
  }

  #withinReach() {
    const found = [];
    let distantRun = 0;
    for (const element of this.#unread) {
      // Measuring a part that the page draws only on approach would have it laid out now.
      if (!element.checkVisibility({ contentVisibilityAuto: true })) continue;
      const { top } = element.getBoundingClientRect();
      if (Math.abs(top) < FARTHEST_AHEAD) found.push({ element, distance: Math.abs(top) });
      distantRun = top > FARTHEST_AHEAD ? distantRun + 1 : 0;
      if (distantRun > DISTANT_RUN) break;
    }
    return found.sort((a, b) => b.distance - a.distance).map(({ element }) => element);
  }
}

/** @param {IntersectionObserverEntry} entry */
function isNear({ target, isIntersecting, boundingClientRect }) {
  if (isIntersecting || boundingClientRect.width > 0) return isIntersecting;
  // An element with `display: contents` has no box, so it would never come near.
  const isAmongBoxes = [target.parentElement, target.firstElementChild].some((other) =>
    other?.checkVisibility({ contentVisibilityAuto: true }),
  );
  return isAmongBoxes && getComputedStyle(target).display === 'contents';
}
