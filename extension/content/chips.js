/** @import { Check } from '../common/types.js' */
import { Chip } from './chip.js';
import { placeChips } from './placing.js';
import { onThemeChange, themeOf } from './theme.js';

// Each turn has the page painted again, so turns are few; yet none may hold up the reader.
const CHIPS_A_TURN = 40;

/** Keeps every chip beside its title. Chips float over gaps in the page, so nothing moves for them. */
export class Chips {
  /** @type {Map<Check, Chip>} */
  #byCheck = new Map();
  /** @type {WeakMap<EventTarget, Chip>} */
  #byElement = new WeakMap();
  /** @type {Map<Chip, Element[]>} The boxes whose size decides where each chip goes. */
  #anchors = new Map();
  /** @type {Map<Element, Set<Chip>>} */
  #anchored = new Map();
  /** @type {Set<Chip>} */
  #toPlace = new Set();
  /** @type {WeakSet<Element>} */
  #measured = new WeakSet();
  #sizes = new ResizeObserver((entries) => this.#onResize(entries));
  #timer = 0;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const placeAll = () => this.#queue(this.#byCheck.values());
    addEventListener('resize', placeAll, { signal });
    document.fonts.addEventListener('loadingdone', placeAll, { signal });
    document.addEventListener('scroll', (event) => this.#onScroll(event), {
      signal,
      capture: true,
      passive: true,
    });
    onThemeChange(() => this.#retheme(), signal);
    signal.addEventListener('abort', () => {
      clearTimeout(this.#timer);
      for (const check of this.#byCheck.keys()) this.remove(check);
    });
  }

  /** @param {EventTarget | null} target */
  at(target) {
    return target ? this.#byElement.get(target) : undefined;
  }

  /**
   * @param {Check} check
   * @param {import('../signals/index.js').Shown[]} verdicts
   */
  show(check, verdicts) {
    const chip = this.#byCheck.get(check) ?? new Chip(check);
    this.#byCheck.set(check, chip);
    this.#byElement.set(chip.element, chip);
    if (chip.setVerdicts(verdicts)) this.#queue([chip]);
  }

  /** @param {Check} check An item whose markup has changed. */
  refit(check) {
    const chip = this.#byCheck.get(check);
    if (chip) this.#queue([chip]);
  }

  /** @param {Check} check */
  remove(check) {
    const chip = this.#byCheck.get(check);
    if (!chip) return;
    this.#byCheck.delete(check);
    this.#toPlace.delete(chip);
    this.#release(chip);
    chip.element.remove();
  }

  /** @param {Iterable<Chip>} chips */
  #queue(chips) {
    for (const chip of chips) this.#toPlace.add(chip);
    if (this.#toPlace.size > 0) this.#timer ||= setTimeout(() => this.#placeSome());
  }

  /** @param {ResizeObserverEntry[]} entries */
  #onResize(entries) {
    for (const { target } of entries) {
      // The first report only says that observing has begun.
      if (this.#measured.has(target)) this.#queue(this.#anchored.get(target) ?? []);
      this.#measured.add(target);
    }
  }

  /**
   * A chip scrolls with a box only if the box is positioned; in any other it has to be moved.
   * @param {Event} event
   */
  #onScroll({ target }) {
    if (!(target instanceof Element)) return;
    this.#queue(
      [...target.querySelectorAll('[data-baitlens]')].flatMap((element) => {
        const chip = this.at(element);
        return chip && !target.contains(chip.element.offsetParent) ? [chip] : [];
      }),
    );
  }

  #retheme() {
    const chips = [...this.#byCheck.values()];
    // Sites change their root's classes for many reasons, so one chip is tried first.
    const sample = chips.find((chip) => chip.element.isConnected);
    if (sample && sample.theme !== themeOf(sample.check.item.title)) this.#queue(chips);
  }

  #placeSome() {
    this.#timer = 0;
    const batch = [];
    for (const chip of this.#toPlace) {
      if (!chip.check.item.title.isConnected) this.#toPlace.delete(chip);
      else if (batch.push(chip) === CHIPS_A_TURN) break;
    }
    for (const chip of batch)
      if (this.#anchors.get(chip)?.[0] !== chip.check.item.title) chip.element.remove();
    const unmounted = new Set(batch.filter((chip) => !chip.element.isConnected));
    for (const chip of placeChips(batch)) {
      this.#toPlace.delete(chip);
      if (unmounted.has(chip)) this.#anchor(chip);
    }
    this.#queue([]);
  }

  /** @param {Chip} chip */
  #anchor(chip) {
    this.#release(chip);
    const { title, frame } = chip.check.item;
    const anchors = [title, frame, chip.element.parentElement].flatMap((element) => element ?? []);
    this.#anchors.set(chip, anchors);
    for (const element of anchors) {
      if (!this.#anchored.has(element)) this.#sizes.observe(element);
      this.#anchored.set(element, (this.#anchored.get(element) ?? new Set()).add(chip));
    }
  }

  /** @param {Chip} chip */
  #release(chip) {
    for (const element of this.#anchors.get(chip) ?? []) {
      const chips = this.#anchored.get(element);
      chips?.delete(chip);
      if (chips?.size) continue;
      this.#anchored.delete(element);
      this.#measured.delete(element);
      this.#sizes.unobserve(element);
    }
    this.#anchors.delete(chip);
  }
}
