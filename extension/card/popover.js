import { el } from '../common/dom.js';
import { t } from '../common/i18n.js';
import { fillShadow, loadStyles } from '../common/styles.js';
import { placeCard } from './place.js';

const BORDERS = 2;

await loadStyles('card');

/** @type {(() => void) | undefined} One card is open at a time, whatever its kind. */
let closeOpenCard;

/** A card's box. It lives at the document's root, where no link or clipped box holds it. */
export class Popover {
  content = el('div');
  #host = el('div', { 'data-baitlens-part': '' });
  #box = el('div', {
    'data-baitlens-card': '',
    popover: 'manual',
    role: 'dialog',
    tabindex: '-1',
    'aria-label': t('name'),
    lang: t('language'),
  });
  #status = el('div', { role: 'status', class: 'unseen' });
  /** @type {HTMLElement | undefined} The control that it is open for. */
  #anchor;
  /** @type {import('./place.js').Side | undefined} */
  #side;
  #close;

  /**
   * @param {() => void} close Its owner's way to close it, which calls `hide`.
   * @param {AbortSignal} signal
   */
  constructor(close, signal) {
    this.#close = close;
    fillShadow(this.#host, 'card', this.#box);
    this.#box.append(this.content, this.#status);
    this.#box.addEventListener('keydown', (event) => this.#onKey(event));
    addEventListener('scroll', () => this.#position(), { signal, capture: true, passive: true });
    addEventListener('resize', () => this.#position(), { signal });
    document.addEventListener('visibilitychange', close, { signal });
    signal.addEventListener('abort', close);
  }

  /** @param {EventTarget | null} target */
  holds(target) {
    return target === this.#host;
  }

  hasFocus() {
    return document.activeElement === this.#host;
  }

  focus() {
    this.#box.focus({ preventScroll: true });
  }

  /**
   * @param {HTMLElement} anchor
   * @param {'light' | 'dark'} theme
   */
  show(anchor, theme) {
    closeOpenCard?.();
    closeOpenCard = this.#close;
    this.#anchor = anchor;
    this.#side = undefined;
    anchor.setAttribute('aria-expanded', 'true');
    this.#box.dataset.theme = theme;
    this.announce('');
    document.documentElement.append(this.#host);
    this.#box.showPopover();
  }

  hide() {
    closeOpenCard = undefined;
    this.#anchor?.setAttribute('aria-expanded', 'false');
    this.#anchor = undefined;
    this.#host.remove();
    this.content.replaceChildren();
  }

  /** @param {string} text For a screen reader. */
  announce(text) {
    if (this.#status.textContent !== text) this.#status.textContent = text;
  }

  /** @param {HTMLElement[]} parts */
  fill(parts) {
    const hadFocus = this.hasFocus();
    const focusedAction = this.#host.shadowRoot?.activeElement?.getAttribute('data-action');
    // Sites redraw their items often, and a button replaced in the middle of a click would lose it.
    const shown = this.content.children;
    parts.forEach((part, place) => {
      if (!shown[place]) this.content.append(part);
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
    return [...this.content.querySelectorAll('button')];
  }

  /**
   * Tabbing out of either end leads back to the anchor, not to the end of the document.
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
    this.#close();
  }

  #position() {
    if (!this.#anchor) return;
    const anchor = this.#anchor.getBoundingClientRect();
    // A control that has just taken the focus may still be scrolling into view.
    const isAway = (anchor.bottom < 0 || anchor.top > innerHeight) && !this.#anchor.matches(':focus-visible');
    if (isAway || anchor.width === 0) return this.#close();
    const card = { width: this.#box.offsetWidth, height: this.content.offsetHeight + BORDERS };
    const screen = { width: visualViewport?.width ?? innerWidth, height: innerHeight };
    const { side, ...lengths } = placeCard(
      anchor,
      card,
      screen,
      this.#box.matches(':hover') ? this.#side : undefined,
    );
    this.#side = side;
    for (const [name, length] of Object.entries(lengths))
      Object.assign(this.#box.style, { [name]: `${length}px` });
  }
}
