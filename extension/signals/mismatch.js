/** @import { SignalResult } from '../common/types.js' */
/** @import { CardActions, Verdict } from './index.js' */
import { el } from '../common/dom.js';
import { t } from '../common/i18n.js';
import { button, cannotJudge, note, passage } from './parts.js';

const DOUBTFUL = 0.3;
const SURELY_UNBACKED = 0.75;
const WORTH_RETRYING = ['fetch_failed', 'fetch_timeout'];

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

/**
 * @param {string} headline
 * @param {Verdict['details']} details
 * @returns {Verdict}
 */
function unchecked(headline, details) {
  return { tone: 'unchecked', icon: 'page', headline, details };
}

/** @param {CardActions} actions */
const checkButton = (actions) => button('check-article', t('check_article'), actions.checkArticle);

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
    if (check.body === 'waiting' || check.fetch === 'waiting')
      return unchecked(t('mismatch_waiting'), () => []);
    if (check.body === 'failed') return unchecked(t('not_checked'), () => [note(t('server_silent'))]);
    if (check.fetch === 'failed')
      return unchecked(t('not_checked'), (actions) => [note(t('server_silent')), checkButton(actions)]);
    // Most text posts are questions, and a question mark on each would be noise.
    if (result.reason === 'no_claim' && check.item.fields.is_self)
      return unchecked(t('mismatch_no_claim'), () => []);
    if (check.body || check.fetch) {
      const verdict = cannotJudge(result);
      const canRetry = WORTH_RETRYING.includes(result.reason ?? '');
      return {
        ...verdict,
        details: (actions) => [...verdict.details(actions), canRetry && checkButton(actions)],
      };
    }
    if (!check.item.articleUrl) return null;
    const { hostname } = new URL(check.item.articleUrl);
    return unchecked(t('not_checked'), (actions) => [
      checkButton(actions),
      el('p', { class: 'label' }, t('check_article_note', hostname)),
    ]);
  },
};
