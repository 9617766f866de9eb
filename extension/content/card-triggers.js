/** @import { Card } from '../card/card.js' */
/** @import { Chip } from './chip.js' */
/** @import { Chips } from './chips.js' */

const OPEN_DELAY_MS = 120;
// Long enough for the pointer to cross from the chip to the card.
const CLOSE_DELAY_MS = 300;
// Sites start a navigation on any of these.
export const PRESS_EVENTS = /** @type {const} */ ([
  'pointerdown',
  'pointerup',
  'mousedown',
  'mouseup',
  'touchstart',
  'touchend',
  'auxclick',
  'dblclick',
]);

/**
 * Opens the card on hover, focus or tap, with one set of listeners for all chips.
 * @param {Chips} chips
 * @param {() => Promise<Card>} loadCard Most pages are left without a card having been opened.
 * @param {AbortSignal} signal
 */
export function openCardFromChips(chips, loadCard, signal) {
  /** @type {Card | undefined} */
  let card;
  let timer = 0;
  /** @type {(action: () => void, delay: number) => void} */
  const later = (action, delay) => {
    clearTimeout(timer);
    timer = setTimeout(() => signal.aborted || action(), delay);
  };
  /** @type {<Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => void) => void} */
  const on = (type, listener) => addEventListener(type, listener, { signal, capture: true });

  /**
   * @param {Chip} chip
   * @param {{isPinned?: boolean, takesFocus?: boolean}} [manner]
   */
  async function open(chip, { isPinned = false, takesFocus = false } = {}) {
    card ??= await loadCard();
    card.open(chip, { isPinned });
    if (takesFocus) card.focus();
  }

  on('pointerover', (event) => {
    if (event.pointerType === 'touch') return;
    const chip = chips.at(event.target);
    clearTimeout(timer);
    if (chip && chip !== card?.chip) later(() => open(chip), OPEN_DELAY_MS);
    else if (!chip && card?.chip && !card.isPinned && !card.holds(event.target))
      later(() => card?.close(), CLOSE_DELAY_MS);
  });

  on('click', (event) => {
    const chip = chips.at(event.target);
    if (!chip) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    clearTimeout(timer);
    // A screen reader's click comes with no pointer, and its user needs to be taken to the card.
    const hasPointer = event.detail > 0;
    if (hasPointer && chip === card?.chip && card.isPinned) return card.close();
    open(chip, { isPinned: true, takesFocus: !hasPointer });
  });

  for (const type of PRESS_EVENTS) {
    const onPress = (/** @type {Event} */ event) => {
      if (chips.at(event.target)) event.stopImmediatePropagation();
      else if (type === 'pointerdown' && !card?.holds(event.target)) card?.close();
    };
    addEventListener(type, onPress, { signal, capture: true, passive: true });
  }

  on('focusin', (event) => {
    const chip = chips.at(event.target);
    if (chip?.element.matches(':focus-visible') && !card?.isReturningFocus) open(chip, { isPinned: true });
    else if (!chip && !card?.holds(event.target)) card?.close();
  });

  on('keydown', (event) => {
    const chip = chips.at(event.target);
    if (event.key === 'Escape' && card?.chip) {
      card.close();
    } else if (chip && (event.key === 'Enter' || event.key === ' ')) {
      open(chip, { isPinned: true, takesFocus: true });
    } else {
      return;
    }
    clearTimeout(timer);
    event.preventDefault();
    event.stopImmediatePropagation();
  });
}
