/** @import { Check } from '../common/types.js' */
/** @import { Checker } from '../content/checker.js' */
/** @import { Chip } from '../content/chip.js' */
import { ask } from '../common/messages.js';
import { loadStyles } from '../common/styles.js';
import { TEXT_SIGNALS } from '../signals/index.js';
import { cardContent } from './content.js';
import { findPassage, Highlighter } from './highlighter.js';
import { Popover } from './popover.js';

await loadStyles('highlight');

/** The card that all of a page's chips share. */
export class Card {
  /** @type {Chip | undefined} The chip that it is open for. */
  chip;
  /** Whether it stays open when the pointer leaves. */
  isPinned = false;
  isReturningFocus = false;
  #popover;
  #checker;
  #onHold;
  #highlighter;
  /** What the reader last acted on, whose outcome a screen reader is told. */
  #outcome = '';

  /**
   * @param {Checker} checker
   * @param {(check: Check | undefined) => void} onHold Told which item the card is open for.
   * @param {AbortSignal} signal
   */
  constructor(checker, onHold, signal) {
    this.#checker = checker;
    this.#onHold = onHold;
    this.#highlighter = new Highlighter(signal);
    this.#popover = new Popover(() => this.close(), signal);
  }

  /** @param {EventTarget | null} target */
  holds(target) {
    return this.#popover.holds(target);
  }

  /** @param {Chip} chip */
  open(chip, { isPinned = false } = {}) {
    if (chip === this.chip) this.isPinned ||= isPinned;
    if (chip === this.chip || !chip.element.isConnected) return;
    this.close();
    // First, as another card that closes for it moves the focus, which would close this one.
    this.#popover.show(chip.element, chip.theme);
    this.chip = chip;
    this.#onHold(chip.check);
    this.isPinned = isPinned;
    this.#outcome = '';
    this.#checker.explain(chip.check);
    this.#render(chip.check);
  }

  focus() {
    this.#popover.focus();
  }

  close() {
    const { chip } = this;
    if (!chip) return;
    this.chip = undefined;
    this.isPinned = false;
    const hadFocus = this.#popover.hasFocus();
    this.#popover.hide();
    this.#onHold(undefined);
    if (hadFocus) this.#returnFocus(chip);
  }

  /** @param {Check} check An item of which more is known, or which is gone. */
  refresh(check) {
    if (this.chip?.check !== check) return;
    if (check.dropped) return this.close();
    if (check.explain === undefined) this.#checker.explain(check);
    this.#render(check);
    const outcomes = this.#outcome ? [...this.#popover.content.querySelectorAll(this.#outcome)] : [];
    this.#popover.announce(outcomes.map(({ textContent }) => textContent).join('. '));
  }

  /** @param {Chip} chip Gone by now if its source was muted. */
  #returnFocus({ element, check: { item } }) {
    const link = item.overlay ?? item.title.closest('a') ?? item.title.querySelector('a');
    const target = element.isConnected ? element : link;
    this.isReturningFocus = true;
    if (target instanceof HTMLElement) target.focus({ preventScroll: true });
    this.isReturningFocus = false;
  }

  /**
   * @param {Check} check
   * @returns {import('../signals/index.js').CardActions}
   */
  #actionsFor(check) {
    /** @param {string} outcome Selects the words that will say how it went. */
    const stayFor = (outcome) => {
      this.isPinned = true;
      this.#outcome = outcome;
    };
    /** @param {string} passage */
    const rangesOf = (passage) => findPassage(passage, check.item.bodyNodes ?? []);
    return {
      correct: (signal, label) => {
        stayFor(`[data-signal="${signal}"] h2`);
        this.#checker.correct(check, signal, label);
      },
      mute: (isMuted) => {
        stayFor('.foot > :first-child');
        ask('mute', { source: check.item.source, isMuted });
      },
      checkArticle: () => {
        stayFor(TEXT_SIGNALS.map((name) => `[data-signal="${name}"] h2`).join());
        this.#checker.checkArticle(check);
      },
      canShowPassage: (passage) => rangesOf(passage) !== null,
      showPassage: (passage) => {
        const ranges = rangesOf(passage);
        this.close();
        if (ranges) this.#highlighter.show(ranges);
      },
    };
  }

  /** @param {Check} check */
  #render(check) {
    const sections = [...this.#popover.content.querySelectorAll('section')];
    const order = sections.map(({ dataset }) => dataset.signal ?? '');
    this.#popover.fill(cardContent(check, this.#actionsFor(check), order));
  }
}
