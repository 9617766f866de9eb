/** @import { Check } from '../common/types.js' */
import { el } from '../common/dom.js';
import { t } from '../common/i18n.js';
import { fillShadow } from '../common/styles.js';
import { icon } from '../signals/icons.js';

const PADDING = 10;

/** @typedef {'full' | 'first-badge' | 'icon'} Form How much of itself a chip has the room to show. */

/** One item's chip: a plain element, as Reddit hides custom ones that it has not defined. */
export class Chip {
  element = el('span', {
    'data-baitlens': '',
    role: 'button',
    tabindex: '0',
    'aria-haspopup': 'dialog',
    'aria-expanded': 'false',
  });
  #pill = el('span', { class: 'pill' });
  #shift = { x: 0, y: 0 };

  /** @param {Check} check */
  constructor(check) {
    this.check = check;
    fillShadow(this.element, 'chip', this.#pill);
  }

  /** @param {import('../signals/index.js').Shown[]} all The gravest first. */
  render(all) {
    const judged = all.filter(({ tone }) => tone !== 'unchecked');
    const verdicts = judged.length > 0 ? judged : all;
    const tone = verdicts[0]?.tone ?? 'unchecked';
    // A tick beside a warning would read as approving it.
    const shown = tone === 'fine' ? verdicts : verdicts.filter((verdict) => verdict.icon !== 'check');
    const badges = shown.map((verdict, place) =>
      el(
        'span',
        {
          class: place === 0 ? 'badge' : 'badge extra',
          'data-signal': verdict.signal.name,
          'data-tone': verdict.tone,
        },
        icon(verdict.icon),
        verdict.word && el('span', { class: 'word' }, verdict.word),
      ),
    );
    this.#pill.dataset.tone = tone;
    this.#pill.replaceChildren(...badges);
    this.element.setAttribute('data-baitlens', tone);
    const summary = verdicts.map(({ label, headline }) => t('labelled', label, headline)).join('. ');
    this.element.setAttribute('aria-label', t('labelled', t('name'), summary));
  }

  /** @param {'light' | 'dark'} theme */
  set theme(theme) {
    this.#pill.dataset.theme = theme;
  }

  get theme() {
    return this.#pill.dataset.theme === 'dark' ? 'dark' : 'light';
  }

  /** @param {Form} form */
  setForm(form) {
    this.#pill.dataset.form = form;
  }

  /** @returns {{form: Form, width: number, height: number}[]} Measured while it is in full form. */
  sizes() {
    const { width, height } = this.element.getBoundingClientRect();
    const first = this.#pill.firstElementChild?.getBoundingClientRect().width ?? 0;
    return [
      { form: 'full', width, height },
      { form: 'first-badge', width: first + PADDING, height },
      { form: 'icon', width: height, height },
    ];
  }

  /** @param {boolean} isOutOfSight Whether its title is scrolled out of a box that does not clip the chip. */
  setOutOfSight(isOutOfSight) {
    this.#pill.classList.toggle('out-of-sight', isOutOfSight);
    this.element.style.setProperty('--baitlens-pointer', isOutOfSight ? 'none' : 'auto');
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  moveBy(x, y) {
    this.#shift = { x: Math.round(this.#shift.x + x), y: Math.round(this.#shift.y + y) };
    this.element.style.setProperty('--baitlens-shift', `${this.#shift.x}px ${this.#shift.y}px`);
  }
}
