/** @import { Check } from '../common/types.js' */
import { applyStyles, loadStyles } from '../common/styles.js';
import { Notice } from './notice.js';

const MARK = 'data-baitlens-bait';

await loadStyles('bait', 'notice');

/** Dims or hides bait. It marks the item's box with one attribute, and changes nothing else. */
export class Veil {
  isRevealed = false;
  /** @type {Map<Check, Element[]>} */
  #cells = new Map();
  /** @type {Set<Check>} Also while they are revealed. */
  #hidden = new Set();
  #notice = new Notice(() => this.reveal(!this.isRevealed));
  #onReveal;

  /**
   * @param {() => void} onReveal Called when hidden items are to be shown, or hidden again.
   * @param {AbortSignal} signal
   */
  constructor(onReveal, signal) {
    this.#onReveal = onReveal;
    signal.addEventListener('abort', applyStyles(document, 'bait'));
    signal.addEventListener('abort', () => {
      for (const check of this.#cells.keys()) this.lift(check);
    });
  }

  get hiddenCount() {
    return this.#hidden.size;
  }

  /** @param {boolean} isRevealed */
  reveal(isRevealed) {
    this.isRevealed = isRevealed;
    this.#onReveal();
    this.#showCount();
  }

  /**
   * @param {Check} check
   * @param {'dim' | 'hide'} treatment
   * @returns {boolean} Whether the item is out of sight.
   */
  cover(check, treatment) {
    const { title, frame, cells = [frame ?? title] } = check.item;
    const isOutOfSight = treatment === 'hide' && !this.isRevealed;
    for (const cell of this.#cells.get(check) ?? []) if (!cells.includes(cell)) cell.removeAttribute(MARK);
    for (const cell of cells) cell.setAttribute(MARK, isOutOfSight ? 'hide' : 'dim');
    this.#cells.set(check, cells);
    if (treatment === 'hide') this.#hidden.add(check);
    else this.#hidden.delete(check);
    this.#showCount();
    return isOutOfSight;
  }

  /** @param {Check} check */
  lift(check) {
    for (const cell of this.#cells.get(check) ?? []) cell.removeAttribute(MARK);
    this.#cells.delete(check);
    if (this.#hidden.delete(check)) this.#showCount();
  }

  #showCount() {
    this.#notice.show(this.#hidden.size, this.isRevealed);
  }
}
