/** @import { SignalResult } from '../common/types.js' */
/** @import { Verdict } from './index.js' */
import { el } from '../common/dom.js';
import { t } from '../common/i18n.js';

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
