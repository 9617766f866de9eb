/** @import { SignalResult } from '../common/types.js' */
/** @import { CardActions, Verdict } from './index.js' */
import { el } from '../common/dom.js';
import { t } from '../common/i18n.js';

const LONGEST_QUOTE = 320;

/** @param {string} text */
export function note(text) {
  return el('p', { class: 'note' }, text);
}

/**
 * @param {string} action Names the button, so that it keeps the focus when the card is redrawn.
 * @param {string} label
 * @param {() => void} onClick
 */
export function button(action, label, onClick) {
  const element = el('button', { type: 'button', 'data-action': action }, label);
  // The shadow root is open, so the page's own scripts could click it too.
  element.addEventListener('click', (event) => event.isTrusted && onClick());
  return element;
}

/**
 * Quotes the body, with a button that highlights the quote where the page shows it.
 * @param {string} text
 * @param {string} caption
 * @param {CardActions} actions
 */
export function passage(text, caption, actions) {
  const shown =
    text.length > LONGEST_QUOTE
      ? `${text
          .slice(0, LONGEST_QUOTE)
          .replace(/\s+\S*$/, '')
          .toWellFormed()} …`
      : text;
  return el(
    'div',
    { class: 'passage' },
    caption && el('span', { class: 'caption' }, caption),
    el('blockquote', { dir: 'auto' }, shown),
    actions.canShowPassage(text) &&
      button(`show ${text.slice(0, 40)}`, t('show_passage'), () => actions.showPassage(text)),
  );
}

/**
 * What the reader has said, in place of the server's verdict.
 * @param {Verdict} verdict
 * @param {0 | 1} label
 * @param {string} signalName
 * @returns {Verdict}
 */
export function corrected({ headline }, label, signalName) {
  return {
    tone: label ? 'flagged' : 'fine',
    icon: 'reader',
    headline: t(label ? 'marked_flagged' : 'marked_fine'),
    word: label ? signalName : undefined,
    details: () => [note(t('marked_note', headline))],
  };
}

/**
 * @param {SignalResult} result A skipped one.
 * @returns {Verdict}
 */
export function cannotJudge({ reason = '', message = '' }) {
  const explanation = (/^\w+$/.test(reason) && t(`skip_${reason}`)) || message;
  return {
    tone: 'unknown',
    icon: 'question',
    headline: t('cannot_judge'),
    details: () => [explanation ? note(explanation) : false],
  };
}
