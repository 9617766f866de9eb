/** @import { Check, Item } from '../common/types.js' */
/** @import { Checker } from './checker.js' */
import { sourceKey } from '../common/sources.js';

/** The items on the page now, each with what is known of it. A muted one is never sent. */
export class Checks {
  /** @type {Map<Element, Check>} By the element that the item was read from. */
  #byElement = new Map();
  /** @type {WeakMap<Element, Check>} */
  #byTitle = new WeakMap();
  /** @type {Set<string>} */
  #mutedKeys = new Set();
  #checker;
  #onChange;

  /**
   * @param {Checker} checker
   * @param {(check: Check) => void} onChange Called when an item has been read again, or dropped.
   */
  constructor(checker, onChange) {
    this.#checker = checker;
    this.#onChange = onChange;
  }

  all() {
    return [...this.#byElement.values()];
  }

  /** @param {Element} element */
  at(element) {
    return this.#byElement.get(element);
  }

  /** @param {string[]} keys */
  setMuted(keys) {
    this.#mutedKeys = new Set(keys);
    for (const check of this.#byElement.values()) this.#submit(check, false);
  }

  /**
   * @param {Element} element
   * @param {Item | null} item What the element shows now.
   */
  update(element, item) {
    const known = this.#byElement.get(element);
    if (known && item && known.item.id === item.id && known.item.fields.title === item.fields.title) {
      // The same item: its chip stays while counts that arrived late are checked.
      const hasChanged = JSON.stringify(known.item.fields) !== JSON.stringify(item.fields);
      known.item = item;
      this.#byTitle.set(item.title, known);
      this.#submit(known, hasChanged);
      return this.#onChange(known);
    }
    if (known) this.#drop(element, known);
    if (!item?.fields.title) return;
    const rival = this.#byTitle.get(item.title);
    if (rival && !rival.dropped) return;
    const check = { item };
    this.#byElement.set(element, check);
    this.#byTitle.set(item.title, check);
    this.#submit(check, true);
  }

  /**
   * @param {Check} check
   * @param {boolean} hasChanged
   */
  #submit(check, hasChanged) {
    const { source } = check.item;
    const wasMuted = check.isMuted;
    check.isMuted =
      this.#mutedKeys.size > 0 && source !== undefined && this.#mutedKeys.has(sourceKey(source));
    if (check.isMuted) this.#checker.forget(check);
    else if (hasChanged || wasMuted) this.#checker.check(check);
  }

  /**
   * @param {Element} element
   * @param {Check} check
   */
  #drop(element, check) {
    check.dropped = true;
    this.#byElement.delete(element);
    this.#checker.forget(check);
    this.#onChange(check);
  }
}
