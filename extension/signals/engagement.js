/** @import { Item, SignalResult } from '../common/types.js' */
import { el } from '../common/dom.js';
import { t } from '../common/i18n.js';
import { axisPositions, roundedRange, standing } from './forecast.js';
import { icon } from './icons.js';
import { cannotJudge, note } from './parts.js';

const MOST_REASONS = 3;

/** @param {number} count */
function compact(count) {
  return new Intl.NumberFormat(t('language'), { notation: 'compact', maximumSignificantDigits: 3 }).format(
    count,
  );
}

/** @param {[number, number]} range */
function bounds(range) {
  // "900 to 40K" would read as 900 thousand.
  return range[0] < 1000 ? range.map((count) => count.toLocaleString(t('language'))) : range.map(compact);
}

/** @param {Item} item */
function peers({ fields }) {
  if (fields.subreddit) return t('peers_subreddit', fields.subreddit);
  return t(`peers_${fields.site}`);
}

/**
 * @param {[number, number]} range
 * @param {number} count
 */
function rangeChart(range, count) {
  const [low, high, actual] = axisPositions([...range, count]);
  const band = el('span', { class: 'band' });
  const dot = el('span', { class: 'actual' });
  Object.assign(band.style, { left: `${low}%`, width: `${high - low}%` });
  dot.style.left = `${actual}%`;
  return el('div', { class: 'range', 'aria-hidden': 'true' }, band, dot);
}

/**
 * @param {SignalResult} result
 * @param {Item} item
 */
function forecast({ unit, p10, p90, upvote_ratio }, item) {
  if (!unit || p10 === undefined || p90 === undefined) return [];
  const range = roundedRange(p10, p90);
  const ratio = upvote_ratio === undefined ? '' : t('forecast_ratio', Math.round(upvote_ratio * 20) * 5);
  const expected = el(
    'p',
    {},
    el('strong', {}, t(`forecast_${unit}`, ...bounds(range))),
    ratio && ` ${ratio}`,
  );
  const outcome = standing(item, range, Date.now());
  if (outcome === 'early') return [expected, note(t('forecast_early'))];
  if (!outcome || item.count === undefined) return [expected];
  return [
    expected,
    rangeChart(range, item.count),
    el('p', {}, t(`forecast_${outcome}`, compact(item.count))),
  ];
}

/** @param {SignalResult} result */
function effects({ reasons = [] }) {
  const rows = reasons.slice(0, MOST_REASONS).map(({ text, effect = 0 }) => {
    const direction = effect < 0 ? 'lowers' : 'raises';
    return el('li', {}, icon(direction, t(`effect_${direction}`)), text);
  });
  // A lone reason, such as the title where nothing else is known, explains nothing.
  return rows.length > 1 && el('ul', { class: 'effects' }, ...rows);
}

/** @type {import('./index.js').Signal} */
export const engagement = {
  name: 'engagement',
  hasReasons: true,
  judged(result, { item }) {
    const percentile = Math.min(99, Math.max(1, Math.round((result.score ?? 0) * 100)));
    const outlook = percentile >= 65 ? 'Up' : percentile <= 35 ? 'Down' : 'Flat';
    return {
      tone: 'neutral',
      icon: `bars${outlook}`,
      headline: t(`engagement_${outlook.toLowerCase()}`),
      details: () => [
        note(t('engagement_percentile', percentile, peers(item))),
        ...forecast(result, item),
        effects(result),
      ],
    };
  },
  // One question mark on the chip is enough when no signal can read the title.
  skipped: (result, check) => ({
    ...cannotJudge(result),
    ...(check.result?.clickbait?.status === 'skipped' && {
      tone: 'unchecked',
      headline: t('engagement_none'),
    }),
  }),
};
