/** @import { Check } from '../common/types.js' */
/** @import { Shown } from '../signals/index.js' */
import { el } from '../common/dom.js';
import { t } from '../common/i18n.js';
import { fillShadow } from '../common/styles.js';
import { icon } from '../signals/icons.js';

// As in chip.css. Measuring a chip instead would have the page laid out once more.
const HEIGHT = 18;
const PADDING = 10;
const ICON = 12;
const GAP = 3;
const WIDE_LETTER = 6.5;
// A chip is above links laid over a whole card, and below sticky headers.
const USUAL_OVERLAY_LAYER = 2;
// Beside a warning a tick would read as approving it, and a speech bubble as a second warning.
const MISREAD_IN_A_WARNING = ['check', 'speech'];

/** @typedef {'full' | 'first-badge' | 'icon'} Form How much of itself a chip has the room to show. */

/** @type {Map<string, HTMLElement>} A page's chips share a handful of badges, and copying one is cheap. */
const badges = new Map();

/**
 * @param {Shown} verdict
 * @param {boolean} isWorded
 */
function badge({ signal, tone, icon: shape, word }, isWorded) {
  const key = [signal.name, tone, shape, isWorded && word].join();
  const model =
    badges.get(key) ??
    el(
      'span',
      { class: 'badge', 'data-signal': signal.name, 'data-tone': tone },
      icon(shape),
      // The space is not drawn, but parts two flags' words in the chip's text.
      isWorded && word && `${word} `,
    );
  badges.set(key, model);
  return model.cloneNode(true);
}

/** @param {Shown} verdict */
const widthOf = ({ word }) => ICON + (word ? GAP + word.length * WIDE_LETTER : 0);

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
  /** @type {Shown[]} */
  #verdicts = [];
  #summary = '';
  /** @type {Form | undefined} */
  #form;
  #shift = { x: 0, y: 0 };

  /** @param {Check} check */
  constructor(check) {
    this.check = check;
    fillShadow(this.element, 'chip', this.#pill);
    this.moveBy(0, 0);
  }

  /**
   * @param {Shown[]} all The gravest first. They are drawn once a form is set.
   * @returns {boolean} Whether they differ from the last.
   */
  setVerdicts(all) {
    const judged = all.filter(({ tone }) => tone !== 'unchecked');
    const verdicts = judged.length > 0 ? judged : all;
    const words = verdicts.flatMap(({ word }) => word ?? []);
    // Voice control finds a button by the words on it, so its name must hold them in a row.
    const summary = [
      ...(words.length > 1 ? [words.join(', ')] : []),
      ...verdicts.map(({ label, word, headline }) => t('labelled', word ?? label, headline)),
    ].join('. ');
    if (summary === this.#summary) return false;
    const tone = verdicts[0]?.tone ?? 'unchecked';
    this.#verdicts =
      tone === 'fine'
        ? verdicts
        : verdicts.filter(({ icon: shape }) => !MISREAD_IN_A_WARNING.includes(shape));
    this.#summary = summary;
    this.#form = undefined;
    this.#pill.setAttribute('data-tone', tone);
    this.element.setAttribute('data-baitlens', tone);
    this.element.setAttribute('aria-label', t('labelled', t('name'), summary));
    return true;
  }

  /** @param {'light' | 'dark'} theme */
  set theme(theme) {
    if (this.#pill.getAttribute('data-theme') !== theme) this.#pill.setAttribute('data-theme', theme);
  }

  get theme() {
    return this.#pill.getAttribute('data-theme') === 'dark' ? 'dark' : 'light';
  }

  /** @param {Form} form */
  setForm(form) {
    if (form === this.#form) return;
    this.#form = form;
    this.#pill.setAttribute('data-form', form);
    this.#pill.replaceChildren(...this.#verdicts.map((verdict) => badge(verdict, form !== 'icon')));
  }

  /** @returns {{form: Form, width: number, height: number}[]} The largest first. */
  sizes() {
    const widths = this.#verdicts.map(widthOf);
    return [
      {
        form: 'full',
        width: widths.reduce((sum, width) => sum + GAP + width, PADDING - GAP),
        height: HEIGHT,
      },
      { form: 'first-badge', width: PADDING + (widths[0] ?? 0), height: HEIGHT },
      { form: 'icon', width: HEIGHT, height: HEIGHT },
    ];
  }

  /** What is drawn of it; the element is larger, to be easier to hit. */
  box() {
    return this.#pill.getBoundingClientRect();
  }

  /** @param {boolean} isOutOfSight Whether its title is scrolled out of a box that does not clip the chip. */
  setOutOfSight(isOutOfSight) {
    this.element.toggleAttribute('data-out-of-sight', isOutOfSight);
  }

  /** @param {number} layer */
  raiseAbove(layer) {
    this.element.style.setProperty('z-index', String(Math.max(layer, USUAL_OVERLAY_LAYER) + 1), 'important');
  }

  /**
   * @param {number} byX
   * @param {number} byY
   */
  moveBy(byX, byY) {
    const [x, y] = [Math.round(this.#shift.x + byX), Math.round(this.#shift.y + byY)];
    this.#shift = { x, y };
    // Opposite margins cancel, so the shift is the same however the parent aligns its children.
    this.element.style.setProperty('margin', `${y}px ${-x}px ${-y}px ${x}px`, 'important');
  }
}
