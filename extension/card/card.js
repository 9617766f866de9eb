/** @import { Check } from '../common/types.js' */
/** @import { Checker } from '../content/checker.js' */
/** @import { Chip } from '../content/chip.js' */
import { el } from '../common/dom.js';
import { t } from '../common/i18n.js';
import { ask } from '../common/messages.js';
import { fillShadow, loadStyles } from '../common/styles.js';
import { cardContent } from './content.js';
import { findPassage, Highlighter } from './highlighter.js';
import { placeCard } from './place.js';

const BORDERS = 2;

await loadStyles('card', 'highlight');

/** The page's one card. It lives at the document's root, where no link or clipped box holds it. */
export class Card {
  /** @type {Chip | undefined} The chip that it is open for. */
  chip;
  /** Whether it stays open when the pointer leaves. */
  isPinned = false;
  isReturningFocus = false;
  #host = el('div', { 'data-baitlens-part': '' });
  #box = el('div', {
    'data-baitlens-card': '',
    popover: 'manual',
    role: 'dialog',
    tabindex: '-1',
    'aria-label': t('name'),
    lang: t('language'),
  });
  #content = el('div');
  #status = el('div', { role: 'status', class: 'unseen' });
  #checker;
  #onHold;
  #highlighter;
  /** What the reader last acted on, whose outcome a screen reader is told. */
  #outcome = '';
  /** @type {import('./place.js').Side | undefined} */
  #side;

  /**
   * @param {Checker} checker
   * @param {(check: Check | undefined) => void} onHold Told which item the card is open for.
   * @param {AbortSignal} signal
   */
  constructor(checker, onHold, signal) {
    this.#checker = checker;
    this.#onHold = onHold;
    this.#highlighter = new Highlighter(signal);
    fillShadow(this.#host, 'card', this.#box);
    this.#box.append(this.#content, this.#status);
    this.#box.addEventListener('keydown', (event) => this.#onKey(event));
    addEventListener('scroll', () => this.#position(), { signal, capture: true, passive: true });
    addEventListener('resize', () => this.#position(), { signal });
    document.addEventListener('visibilitychange', () => this.close(), { signal });
    signal.addEventListener('abort', () => this.close());
  }

  /** @param {EventTarget | null} target */
  holds(target) {
    return target === this.#host;
  }

  /** @param {Chip} chip */
  open(chip, { isPinned = false } = {}) {
    if (chip === this.chip) this.isPinned ||= isPinned;
    if (chip === this.chip || !chip.element.isConnected) return;
    this.close();
    this.chip = chip;
    this.#onHold(chip.check);
    this.isPinned = isPinned;
    chip.element.setAttribute('aria-expanded', 'true');
    this.#box.dataset.theme = chip.theme;
    this.#status.textContent = this.#outcome = '';
    document.documentElement.append(this.#host);
    this.#box.showPopover();
    this.#side = undefined;
    this.#checker.explain(chip.check);
    this.#render(chip.check);
  }

  focus() {
    this.#box.focus({ preventScroll: true });
  }

  close() {
    const { chip } = this;
    if (!chip) return;
    this.chip = undefined;
    this.isPinned = false;
    chip.element.setAttribute('aria-expanded', 'false');
    const hadFocus = this.#hasFocus();
    this.#onHold(undefined);
    if (hadFocus) this.#returnFocus(chip);
    this.#host.remove();
    this.#content.replaceChildren();
  }

  /** @param {Check} check An item of which more is known, or which is gone. */
  refresh(check) {
    if (this.chip?.check !== check) return;
    if (check.dropped) return this.close();
    if (check.explain === undefined) this.#checker.explain(check);
    this.#render(check);
    const outcome = (this.#outcome && this.#content.querySelector(this.#outcome)?.textContent) ?? '';
    if (this.#status.textContent !== outcome) this.#status.textContent = outcome;
  }

  /** @param {Chip} chip Gone by now if its source was muted. */
  #returnFocus({ element, check: { item } }) {
    const link = item.overlay ?? item.title.closest('a') ?? item.title.querySelector('a');
    const target = element.isConnected ? element : link;
    this.isReturningFocus = true;
    if (target instanceof HTMLElement) target.focus({ preventScroll: true });
    this.isReturningFocus = false;
  }

  #hasFocus() {
    return document.activeElement === this.#host;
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
        stayFor('[data-signal="mismatch"] h2');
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
    const hadFocus = this.#hasFocus();
    const focusedAction = this.#host.shadowRoot?.activeElement?.getAttribute('data-action');
    const order = [...this.#content.querySelectorAll('section')].map(({ dataset }) => dataset.signal ?? '');
    const parts = cardContent(check, this.#actionsFor(check), order);
    // Sites redraw their items often, and a button replaced in the middle of a click would lose it.
    const shown = this.#content.children;
    parts.forEach((part, place) => {
      if (!shown[place]) this.#content.append(part);
      else if (!part.isEqualNode(shown[place])) shown[place].replaceWith(part);
    });
    while (shown.length > parts.length) shown[parts.length].remove();
    if (hadFocus)
      (this.#buttons().find((button) => button.dataset.action === focusedAction) ?? this.#box).focus({
        preventScroll: true,
      });
    this.#position();
  }

  #buttons() {
    return [...this.#content.querySelectorAll('button')];
  }

  /**
   * Tabbing out of either end leads back to the chip, not to the end of the document.
   * @param {KeyboardEvent} event
   */
  #onKey(event) {
    // Sites bind single keys, such as the space bar on YouTube.
    event.stopPropagation();
    if (event.key !== 'Tab') return;
    const stops = [this.#box, ...this.#buttons()];
    const ends = event.shiftKey ? stops.slice(0, 2) : stops.slice(-1);
    if (!ends.some((end) => end === event.target)) return;
    event.preventDefault();
    this.close();
  }

  #position() {
    if (!this.chip) return;
    const chip = this.chip.element.getBoundingClientRect();
    // A chip that has just taken the focus may still be scrolling into view.
    const isAway =
      (chip.bottom < 0 || chip.top > innerHeight) && !this.chip.element.matches(':focus-visible');
    if (isAway || chip.width === 0) return this.close();
    const card = { width: this.#box.offsetWidth, height: this.#content.offsetHeight + BORDERS };
    const screen = { width: visualViewport?.width ?? innerWidth, height: innerHeight };
    const { side, ...lengths } = placeCard(
      chip,
      card,
      screen,
      this.#box.matches(':hover') ? this.#side : undefined,
    );
    this.#side = side;
    for (const [name, length] of Object.entries(lengths))
      Object.assign(this.#box.style, { [name]: `${length}px` });
  }
}
