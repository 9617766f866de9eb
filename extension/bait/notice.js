import { el } from '../common/dom.js';
import { t } from '../common/i18n.js';
import { fillShadow } from '../common/styles.js';
import { themeOf } from '../content/theme.js';
import { icon } from '../signals/icons.js';
import { button } from '../signals/parts.js';

/** Says in a corner how many items are hidden, so that none goes missing unnoticed. */
export class Notice {
  #host = el('div', { 'data-baitlens-part': '' });
  #box = el('section', { 'aria-label': t('name'), lang: t('language') });
  #text = el('span');
  #toggle;
  #isClosed = false;

  /** @param {() => void} onToggle */
  constructor(onToggle) {
    this.#toggle = button('reveal', '', onToggle);
    const close = button('close', '', () => {
      this.#isClosed = true;
      this.#host.remove();
    });
    close.append(icon('cross', t('close')));
    this.#box.append(this.#text, this.#toggle, close);
    fillShadow(this.#host, 'notice', this.#box);
  }

  /**
   * @param {number} count
   * @param {boolean} isRevealed
   */
  show(count, isRevealed) {
    if (count === 0 || this.#isClosed) return this.#host.remove();
    this.#text.textContent = t('labelled', t('name'), t(isRevealed ? 'bait_revealed' : 'bait_hidden', count));
    this.#toggle.textContent = t(isRevealed ? 'bait_hide' : 'bait_show');
    if (this.#host.isConnected) return;
    this.#box.dataset.theme = themeOf(document.body);
    document.documentElement.append(this.#host);
  }
}
