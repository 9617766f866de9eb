/** @import { Adapter, Author } from '../common/types.js' */
/** @import { AccountCard } from './card.js' */
import { PRESS_EVENTS } from '../content/card-triggers.js';
import { Watcher } from '../content/watcher.js';
import { Buttons } from './buttons.js';

/**
 * Keeps "Check account" beside each author until `signal` aborts. Nothing is read before a press.
 * @param {Adapter<Author>} adapter
 * @param {AbortSignal} signal
 */
export function offerAccountChecks(adapter, signal) {
  /** @type {AccountCard | undefined} */
  let card;
  const buttons = new Buttons((button) => card?.button === button && card.close(), signal);
  new Watcher(adapter, (link, author) => buttons.update(link, author), signal);
  /** @type {<Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => void) => void} */
  const on = (type, listener) =>
    addEventListener(type, listener, { signal, capture: true, passive: type.startsWith('touch') });

  on('click', async (event) => {
    const button = buttons.at(event.target);
    if (!button) return;
    // Reddit would open the post, or fold the comment.
    event.preventDefault();
    event.stopImmediatePropagation();
    // The page's own scripts could click it too.
    if (!event.isTrusted) return;
    if (card?.button === button) return card.close();
    const { AccountCard } = await import('./card.js');
    if (!signal.aborted) (card ??= new AccountCard(signal)).open(button);
  });

  for (const type of PRESS_EVENTS) {
    on(type, (event) => {
      if (buttons.at(event.target)) event.stopImmediatePropagation();
      else if (type === 'pointerdown' && !card?.holds(event.target)) card?.close();
    });
  }

  on('keydown', (event) => {
    const isEscape = event.key === 'Escape' && card?.button;
    const isPress = (event.key === 'Enter' || event.key === ' ') && buttons.at(event.target);
    if (isEscape || isPress) event.stopImmediatePropagation();
    if (isEscape) card?.close();
  });
}
