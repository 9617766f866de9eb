/** @import { AccountOutcome, BotResult, Fault, Obstacle } from '../common/types.js' */
/** @import { Verdict } from '../signals/index.js' */
import { describeFault } from '../common/faults.js';
import { t } from '../common/i18n.js';
import { MASK } from './posts.js';

const MINUTE_MS = 60_000;
const PASSING = ['signed_out', 'rate_limited', 'reddit_failed'];

/**
 * @typedef {object} Words
 * @property {string[]} notes
 * @property {string[]} [facts] What the reader can verify in the history.
 * @property {string[]} [caveats]
 * @property {boolean} [canRetry]
 *
 * @typedef {Pick<Verdict, 'tone' | 'icon' | 'headline'> & Words} AccountVerdict
 */

/** @param {number} waitMs */
function after(waitMs) {
  const times = new Intl.RelativeTimeFormat(t('language'));
  if (waitMs < MINUTE_MS) return times.format(Math.ceil(waitMs / 1000), 'second');
  return times.format(Math.ceil(waitMs / MINUTE_MS), 'minute');
}

/**
 * @param {Obstacle} outcome
 * @returns {AccountVerdict}
 */
function unreadable({ obstacle, waitMs = MINUTE_MS }) {
  const canRetry = PASSING.includes(obstacle);
  return {
    ...(canRetry ? { tone: 'unchecked', icon: 'dash' } : { tone: 'unknown', icon: 'question' }),
    headline: t(`account_${obstacle}`),
    notes: [t(`account_${obstacle}_note`, after(waitMs))],
    canRetry,
  };
}

/**
 * @param {Fault & {serverUrl: string}} outcome
 * @returns {AccountVerdict}
 */
function unanswered(outcome) {
  const { fault, serverUrl, retryAfterMs = MINUTE_MS } = outcome;
  let why = describeFault(outcome, serverUrl);
  // Unlike a title, an account is never tried again unasked.
  if (fault === 'busy') why = t('account_server_busy', after(retryAfterMs));
  if (fault === 'not_baitlens') why = t('account_server_old', serverUrl);
  return { tone: 'unchecked', icon: 'dash', headline: t('account_unchecked'), notes: [why], canRetry: true };
}

/**
 * @param {BotResult} bot
 * @returns {AccountVerdict}
 */
function judged({ declared, flagged, reasons = [], false_alarm_rate: rate }) {
  /** @param {boolean} isRead */
  const texts = (isRead) =>
    reasons
      .filter(({ kind }) => (kind === 'read') === isRead)
      .map(({ text }) => text.replaceAll(MASK, t('account_own_name')));
  const facts = texts(false);
  const percent = new Intl.NumberFormat(t('language'), { style: 'percent', maximumSignificantDigits: 2 });
  const caveats = typeof rate === 'number' ? [t('account_false_alarms', percent.format(rate))] : [];
  const words = { facts, notes: texts(true), caveats: [...caveats, t('account_caveat')] };
  // A bot that says so deceives no one.
  if (declared) return { ...words, tone: 'caution', icon: 'robot', headline: t('account_declared') };
  if (flagged) return { ...words, tone: 'flagged', icon: 'robot', headline: t('account_bot') };
  if (facts.length > 0) words.notes.unshift(t('account_not_enough'));
  return { ...words, tone: 'fine', icon: 'reader', headline: t('account_person') };
}

/**
 * @param {AccountOutcome | undefined} outcome Undefined while it is awaited.
 * @returns {AccountVerdict}
 */
export function verdictOf(outcome) {
  if (!outcome) return { tone: 'unchecked', icon: 'reader', headline: t('account_waiting'), notes: [] };
  if ('obstacle' in outcome) return unreadable(outcome);
  if ('fault' in outcome) return unanswered(outcome);
  const { status, reason, message = '' } = outcome.bot;
  if (status === 'ok') return judged(outcome.bot);
  const why = reason === 'too_few_posts' ? t('account_too_few') : message;
  return { tone: 'unknown', icon: 'question', headline: t('account_cannot_tell'), notes: [why] };
}
