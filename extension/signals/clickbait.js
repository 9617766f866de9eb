/** @import { Check, SignalResult } from '../common/types.js' */
import { el } from '../common/dom.js';
import { t } from '../common/i18n.js';
import { note } from './parts.js';

const SURELY_BAIT = 0.72;
// The training data grades titles as plain, lively, baiting or heavy.
const BAITING_GRADE = 2;
const HIGHEST_GRADE = 3;

const LOOKS = /** @type {const} */ ({
  low: { tone: 'fine', icon: 'check' },
  medium: { tone: 'caution', icon: 'hook' },
  high: { tone: 'flagged', icon: 'hook' },
});

/**
 * @param {SignalResult} result
 * @param {Check} check
 */
function reasons({ level, reasons = [] }, { explain }) {
  if (level === 'low') return false;
  if (explain !== 'done') return note(t(explain === 'failed' ? 'reasons_failed' : 'reasons_waiting'));
  if (reasons.length === 0) return note(t('clickbait_no_reason'));
  return el(
    'ul',
    {},
    ...reasons.map(({ text, quote }) =>
      el('li', {}, text, quote && ' ', quote && el('q', { dir: 'auto' }, quote)),
    ),
  );
}

/** @type {import('./index.js').Signal} */
export const clickbait = {
  name: 'clickbait',
  hasReasons: true,
  marksBait: true,
  adjust({ level, score = 0 }, sensitivity) {
    if (sensitivity === 'more' && level === 'medium') return { level: 'high' };
    if (sensitivity !== 'fewer' || score >= SURELY_BAIT) return undefined;
    return { level: level === 'high' ? 'medium' : 'low' };
  },
  trainingRow(_fields, label) {
    const grade = label ? BAITING_GRADE : 0;
    return { grade, score: Number((grade / HIGHEST_GRADE).toFixed(3)) };
  },
  judged(result, check) {
    const { level = 'low' } = result;
    return {
      ...LOOKS[level],
      headline: t(`clickbait_${level}`),
      word: level === 'high' ? t('clickbait_word') : undefined,
      details: () => [reasons(result, check)],
    };
  },
};
