/** @import { SignalResult } from '../common/types.js' */
/** @import { CardActions, Verdict } from './index.js' */
import { t } from '../common/i18n.js';
import { passage } from './parts.js';
import { unchecked, unread } from './unread.js';

const DOUBTFUL = 0.3;
const SURELY_UNBACKED = 0.75;

/**
 * @param {SignalResult} result
 * @param {CardActions} actions
 */
function passages({ answer, evidence = [], flagged }, actions) {
  // A headline that is in order needs one passage; an accusation needs all that there is.
  const quoted = evidence
    .slice(0, flagged ? undefined : 1)
    .filter((text) => !answer?.includes(text) && !(answer && text.includes(answer)));
  return [
    answer ? passage(answer, t('mismatch_answer'), actions) : undefined,
    ...quoted.map((text, place) => passage(text, place === 0 ? t('mismatch_evidence') : '', actions)),
  ];
}

/** @type {import('./index.js').Signal} */
export const mismatch = {
  name: 'mismatch',
  hasReasons: false,
  readsBody: true,
  adjust({ flagged, score = 0 }, sensitivity) {
    if (sensitivity === 'fewer' && score < SURELY_UNBACKED) return { flagged: false };
    if (sensitivity === 'more' && !flagged && score >= DOUBTFUL) return { verdict: 'unsupported' };
    return undefined;
  },
  // A fetched article stays on the server, so there would be no text to learn from.
  trainingRow: ({ body }, label) => (body ? { body, kind: label ? 'unsupported' : 'fair' } : null),
  judged(result, check) {
    const { verdict = 'supported', flagged } = result;
    const isPost = check.item.fields.site === 'reddit' && !check.fetch;
    const subject = t(isPost ? 'subject_post' : 'subject_article');
    /** @type {Verdict['details']} */
    const details = (actions) => passages(result, actions);
    if (flagged) {
      const kind = verdict === 'supported' ? 'unsupported' : verdict;
      return {
        tone: 'flagged',
        icon: 'pageFlagged',
        headline: t(`mismatch_${kind}`, subject),
        word: t(`mismatch_word_${kind}`),
        details,
      };
    }
    if (verdict === 'supported')
      return { tone: 'fine', icon: 'pageBacked', headline: t('mismatch_supported', subject), details };
    return { tone: 'caution', icon: 'pageDoubted', headline: t('mismatch_doubted', subject), details };
  },
  skipped(result, check) {
    // Most text posts are questions, and a question mark on each would be noise.
    if (result.reason === 'no_claim' && check.item.fields.is_self && check.body !== 'waiting')
      return unchecked(t('mismatch_no_claim'));
    return unread(result, check);
  },
};
