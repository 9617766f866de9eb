/** @import { AccountOutcome } from '../common/types.js' */
/** @import { Button } from './buttons.js' */
import { Popover } from '../card/popover.js';
import { el } from '../common/dom.js';
import { t } from '../common/i18n.js';
import { ask } from '../common/messages.js';
import { themeOf } from '../content/theme.js';
import { icon } from '../signals/icons.js';
import { button, note } from '../signals/parts.js';
import { readHistory } from './history.js';
import { verdictOf } from './verdict.js';

/**
 * @param {string} name
 * @param {AbortSignal} signal
 * @returns {Promise<AccountOutcome>}
 */
async function checkAccount(name, signal) {
  const history = await readHistory(name, signal);
  if ('obstacle' in history) return history;
  return (await ask('check-account', history)) ?? { obstacle: 'stopped' };
}

/** Checks the account whose button was pressed, and shows the outcome. */
export class AccountCard {
  /** @type {Button | undefined} The button that it is open for. */
  button;
  /** @type {WeakMap<Button, AccountOutcome | undefined>} Opening a card again costs Reddit no request. */
  #outcomes = new WeakMap();
  #popover;
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
    this.#popover = new Popover(() => this.close(), signal);
  }

  /** @param {EventTarget | null} target */
  holds(target) {
    return this.#popover.holds(target);
  }

  /** @param {Button} pressed */
  open(pressed) {
    this.#popover.show(pressed.element, themeOf(pressed.element));
    this.button = pressed;
    if (!this.#outcomes.has(pressed) || verdictOf(this.#outcomes.get(pressed)).canRetry) this.#check(pressed);
    else this.#render(pressed);
    this.#popover.focus();
  }

  close() {
    const pressed = this.button;
    if (!pressed) return;
    this.button = undefined;
    const hadFocus = this.#popover.hasFocus();
    this.#popover.hide();
    if (hadFocus) pressed.element.focus({ preventScroll: true });
  }

  /** @param {Button} pressed */
  async #check(pressed) {
    this.#outcomes.set(pressed, undefined);
    this.#render(pressed);
    this.#outcomes.set(pressed, await checkAccount(pressed.author.name, this.#signal));
    this.#render(pressed);
  }

  /** @param {Button} pressed */
  #render(pressed) {
    if (pressed !== this.button) return;
    const verdict = verdictOf(this.#outcomes.get(pressed));
    const { headline, facts = [], notes, caveats = [] } = verdict;
    const subject = t('account_subject', pressed.author.name);
    this.#popover.fill([
      el(
        'section',
        { 'data-signal': 'bot', 'data-tone': verdict.tone },
        el('span', { class: 'mark' }, icon(verdict.icon)),
        el('div', {}, el('h2', {}, headline), el('span', { class: 'label' }, subject)),
        facts.length > 0 && el('ul', { class: 'facts' }, ...facts.map((fact) => el('li', {}, fact))),
        ...notes.map(note),
        verdict.canRetry && button('retry', t('account_retry'), () => this.#check(pressed)),
      ),
      ...(caveats.length > 0 ? [el('div', { class: 'foot' }, caveats.join(' '))] : []),
    ]);
    this.#popover.announce([headline, ...facts, ...notes].join(' – '));
  }
}
