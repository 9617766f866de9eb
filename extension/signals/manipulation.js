/** @import { SignalResult } from '../common/types.js' */
import { el } from '../common/dom.js';
import { t } from '../common/i18n.js';
import { note, passage } from './parts.js';
import { unread } from './unread.js';

const DOUBTFUL = 0.4;
const LIKELY = 0.5;
const SURELY_MANIPULATIVE = 0.9;

/**
 * The stronger fault is named, and the other too if it is likely in itself.
 * @param {SignalResult} result
 */
function faultOf({ emotional = 0, argument = 0 }) {
  if (Math.min(emotional, argument) >= LIKELY) return 'both';
  return emotional >= argument ? 'emotional' : 'argument';
}

/** @param {string} text In one of the three languages that are judged. */
function languageOf(text) {
  if ((text.match(/\p{sc=Cyrillic}/gu)?.length ?? 0) < (text.match(/\p{sc=Latin}/gu)?.length ?? 0))
    return 'en';
  return /[ґєії]/i.test(text) ? 'uk' : 'ru';
}

const caveat = () => el('p', { class: 'label' }, t('manipulation_caveat'));

/** @type {import('./index.js').Signal} */
export const manipulation = {
  name: 'manipulation',
  hasReasons: false,
  readsBody: true,
  skipsTitles: true,
  adjust({ flagged, score = 0, evidence = [] }, sensitivity) {
    if (sensitivity === 'fewer') return { flagged: flagged && score >= SURELY_MANIPULATIVE };
    // No flag without a sentence to show for it.
    if (sensitivity === 'more') return { flagged: flagged || (score >= DOUBTFUL && evidence.length > 0) };
    return undefined;
  },
  // Only a flag can be overruled: training would need to know which of the two faults a text has.
  trainingRow: ({ body }, label) =>
    body && !label ? { text: body, lang: languageOf(body), emotional: 0, argument: 0 } : null,
  judged(result) {
    const { flagged, evidence = [] } = result;
    if (!flagged)
      return { tone: 'fine', icon: 'speech', headline: t('manipulation_none'), details: () => [caveat()] };
    return {
      tone: 'flagged',
      icon: 'speechFlagged',
      headline: t(`manipulation_${faultOf(result)}`),
      word: t('manipulation_word'),
      details: (actions) => [caveat(), ...[...new Set(evidence)].map((text) => passage(text, '', actions))],
    };
  },
  skipped(result, check) {
    const mismatch = check.result?.mismatch;
    if (!mismatch) return unread(result, check);
    // Mismatch already says why the text was not read, and puts the chip's one question mark.
    if (mismatch.reason === result.reason) return null;
    if (mismatch.status === 'ok') return unread(result, check);
    const details = () => [note(result.message ?? '')];
    return { tone: 'unchecked', icon: 'speech', headline: t('manipulation_unjudged'), details };
  },
};
