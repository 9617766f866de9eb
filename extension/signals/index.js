/** @import { Check, Fields, SignalResult } from '../common/types.js' */
import { t } from '../common/i18n.js';
import { clickbait } from './clickbait.js';
import { engagement } from './engagement.js';
import { manipulation } from './manipulation.js';
import { mismatch } from './mismatch.js';
import { cannotJudge, corrected } from './parts.js';

/**
 * @typedef {typeof TONES[number]} Tone
 * @typedef {import('../common/settings.js').Settings['sensitivity']} Sensitivity
 *
 * @typedef {object} CardActions
 * @property {(signal: string, label: 0 | 1 | undefined) => void} correct Undefined takes it back.
 * @property {(isMuted: boolean) => void} mute
 * @property {() => void} checkArticle
 * @property {(passage: string) => boolean} canShowPassage
 * @property {(passage: string) => void} showPassage
 *
 * @typedef {object} Verdict What the chip and the card say for one signal.
 * @property {Tone} tone
 * @property {import('./icons.js').IconName} icon
 * @property {string} headline
 * @property {string} [word] Shown on the chip; for a flag alone.
 * @property {(actions: CardActions) => (Node | false | undefined)[]} details
 *
 * @typedef {object} Signal How one of the server's signals is shown.
 * @property {string} name
 * @property {boolean} hasReasons Whether `explain` adds to its result.
 * @property {boolean} [readsBody] Bodies are sent only while such a signal is on.
 * @property {boolean} [skipsTitles] Too slow for bare titles, unless a request names it.
 * @property {boolean} [marksBait] Whether its flag dims or hides an item.
 * @property {(result: SignalResult, sensitivity: Sensitivity) => Partial<SignalResult> | undefined} [adjust]
 * @property {(fields: Fields, label: 0 | 1) => object | null} [trainingRow] What its training data holds
 *   besides title and label. Where there is one, the reader can mark the verdict wrong.
 * @property {(result: SignalResult, check: Check) => Verdict} judged
 * @property {(result: SignalResult, check: Check) => Verdict | null} [skipped] Null shows nothing.
 *
 * @typedef {Verdict & {signal: Signal, answer: SignalResult, label: string}} Shown
 */

/** Gravest first. `unknown` is "cannot judge"; `neutral` passes no judgement. */
const TONES = /** @type {const} */ (['flagged', 'caution', 'fine', 'unknown', 'unchecked', 'neutral']);

/** @type {Signal[]} */
export const SIGNALS = [clickbait, mismatch, manipulation, engagement];

export const TEXT_SIGNALS = SIGNALS.filter(({ readsBody }) => readsBody).map(({ name }) => name);

/**
 * @param {Check} check
 * @returns {Shown[]} The gravest first.
 */
export function verdictsOf(check) {
  const { result = {}, item } = check;
  const verdicts = SIGNALS.flatMap((signal, place) => {
    const { name, judged, skipped = cannotJudge } = signal;
    // The server refuses an item as a whole, which is said once.
    const answer = result[name] ?? (place === 0 ? result.error : undefined);
    if (!answer || item.omit?.includes(name)) return [];
    const label = t(`signal_${name}`);
    let verdict = answer.status === 'ok' ? judged(answer, check) : skipped(answer, check);
    if (!verdict) return [];
    if (answer.correction !== undefined) verdict = corrected(verdict, answer.correction, label);
    return [{ ...verdict, signal, answer, label }];
  });
  return verdicts.sort((a, b) => TONES.indexOf(a.tone) - TONES.indexOf(b.tone));
}

/** @param {Check} check */
export function isFlagged(check) {
  return verdictsOf(check)[0]?.tone === 'flagged';
}
