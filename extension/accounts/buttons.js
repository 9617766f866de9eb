/** @import { Author } from '../common/types.js' */
import { el } from '../common/dom.js';
import { t } from '../common/i18n.js';
import { fillShadow, loadStyles } from '../common/styles.js';
import { icon } from '../signals/icons.js';

const BUTTONS_A_TURN = 40;
// Each is tried until the author's line keeps its height. The last takes no room at all.
const FORMS = ['worded', 'icon', 'floating'];

await loadStyles('account');

/** @typedef {{author: Author, host: HTMLElement, element: HTMLButtonElement}} Button */

/**
 * @param {Author} author
 * @returns {Button}
 */
function buttonFor(author) {
  const element = el(
    'button',
    {
      type: 'button',
      lang: t('language'),
      title: t('account_check_note'),
      'aria-label': t('labelled', t('account_check'), `u/${author.name}`),
      'aria-haspopup': 'dialog',
      'aria-expanded': 'false',
    },
    // A robot beside a name would read as a verdict.
    icon('lens'),
    el('span', {}, t('account_check')),
  );
  const host = el('span', { 'data-baitlens-part': '' });
  host.toggleAttribute('data-in-text', author.isInText);
  fillShadow(host, 'account', element);
  return { author, host, element };
}

/** @param {Button} button */
const heightOfLine = ({ author }) => Math.round(author.line.getBoundingClientRect().height);

/** Keeps a button beside each author, in a form that moves nothing below it. */
export class Buttons {
  /** @type {Map<Element, Button>} */
  #byLink = new Map();
  /** @type {WeakMap<EventTarget, Button>} */
  #byHost = new WeakMap();
  /** @type {Set<Button>} */
  #toMount = new Set();
  #timer = 0;
  #onRemove;

  /**
   * @param {(button: Button) => void} onRemove
   * @param {AbortSignal} signal
   */
  constructor(onRemove, signal) {
    this.#onRemove = onRemove;
    signal.addEventListener('abort', () => {
      clearTimeout(this.#timer);
      for (const link of this.#byLink.keys()) this.update(link, null);
    });
  }

  /** @param {EventTarget | null} target */
  at(target) {
    return target ? this.#byHost.get(target) : undefined;
  }

  /**
   * @param {Element} link
   * @param {Author | null} author Whom the link names now.
   */
  update(link, author) {
    const known = this.#byLink.get(link);
    if (known?.host.isConnected && known.author.name === author?.name) return;
    if (known) {
      this.#onRemove(known);
      this.#byLink.delete(link);
      this.#toMount.delete(known);
      known.host.remove();
    }
    if (!author) return;
    const button = buttonFor(author);
    this.#byLink.set(link, button);
    this.#byHost.set(button.host, button);
    this.#toMount.add(button);
    this.#timer ||= setTimeout(() => this.#mountSome());
  }

  /** All move together, so each form costs one layout. */
  #mountSome() {
    const batch = [...this.#toMount].slice(0, BUTTONS_A_TURN);
    for (const button of batch) this.#toMount.delete(button);
    let trials = batch.map((button) => ({ ...button, before: heightOfLine(button) }));
    for (const form of FORMS) {
      for (const { author, host } of trials) {
        host.dataset.form = form;
        if (form === 'floating') author.line.append(host);
        else author.beside.after(host);
      }
      trials = trials.filter((trial) => heightOfLine(trial) !== trial.before);
    }
    this.#timer = this.#toMount.size > 0 ? setTimeout(() => this.#mountSome()) : 0;
  }
}
