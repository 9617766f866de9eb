/** @import { Check, SignalResult } from '../common/types.js' */
/** @import { CardActions, Verdict } from './index.js' */
import { el } from '../common/dom.js';
import { t } from '../common/i18n.js';
import { button, cannotJudge, note } from './parts.js';

const WORTH_RETRYING = ['fetch_failed', 'fetch_timeout'];

/**
 * @param {string} headline
 * @param {Verdict['details']} [details]
 * @returns {Verdict}
 */
export function unchecked(headline, details = () => []) {
  return { tone: 'unchecked', icon: 'page', headline, details };
}

/** @param {CardActions} actions */
const checkButton = (actions) => button('check-article', t('check_article'), actions.checkArticle);

/**
 * Why a signal has no verdict on an item's text, with the way to get one.
 * @param {SignalResult} result A skipped one.
 * @param {Check} check
 * @returns {Verdict | null} Null where there is no text to speak of.
 */
export function unread(result, check) {
  if (check.body === 'waiting' || check.fetch === 'waiting') return unchecked(t('text_waiting'));
  if (check.body === 'failed') return unchecked(t('not_checked'), () => [note(t('server_silent'))]);
  if (check.fetch === 'failed')
    return unchecked(t('not_checked'), (actions) => [note(t('server_silent')), checkButton(actions)]);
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
}
