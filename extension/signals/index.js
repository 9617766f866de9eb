/** @import { Check, SignalResult } from '../common/types.js' */
import { t } from '../common/i18n.js';
import { clickbait } from './clickbait.js';
import { engagement } from './engagement.js';
import { mismatch } from './mismatch.js';
import { cannotJudge } from './parts.js';

/**
 * @typedef {typeof TONES[number]} Tone
 *
 * @typedef {object} CardActions
 * @property {() => void} checkArticle
 * @property {(passage: string) => boolean} canShowPassage
 * @property {(passage: string) => void} showPassage
 *
 * @typedef {object} Verdict What the chip and the card say for one signal.
 * @property {Tone} tone
 * @property {import('./icons.js').IconName} icon
 * @property {string} headline
 * @property {string} [word] Shown on the chip.
 * @property {(actions: CardActions) => (Node | false | undefined)[]} details
 *
 * @typedef {object} Signal How one of the server's signals is shown.
 * @property {string} name
 * @property {boolean} hasReasons Whether `explain` adds to its result.
 * @property {(result: SignalResult, check: Check) => Verdict} judged
 * @property {(result: SignalResult, check: Check) => Verdict | null} [skipped] Null shows nothing.
 */

/** Gravest first. `unknown` is "cannot judge"; `neutral` passes no judgement. */
const TONES = /** @type {const} */ (['flagged', 'caution', 'fine', 'unknown', 'unchecked', 'neutral']);

/** @type {Signal[]} */
export const SIGNALS = [clickbait, mismatch, engagement];

/**
 * @param {Check} check
 * @param {{gravestFirst?: boolean}} [options]
 */
export function verdictsOf(check, { gravestFirst = true } = {}) {
  const { result = {}, item } = check;
  const verdicts = SIGNALS.flatMap(({ name, judged, skipped = cannotJudge }, place) => {
    // The server refuses an item as a whole, which is said once.
    const answer = result[name] ?? (place === 0 ? result.error : undefined);
    if (!answer || item.omit?.includes(name)) return [];
    const verdict = answer.status === 'ok' ? judged(answer, check) : skipped(answer, check);
    return verdict ? [{ ...verdict, signal: name, label: t(`signal_${name}`) }] : [];
  });
  return gravestFirst ? verdicts.sort((a, b) => TONES.indexOf(a.tone) - TONES.indexOf(b.tone)) : verdicts;
}
