/** @import { Check, SignalResult } from '../common/types.js' */
import { el } from '../common/dom.js';
import { t } from '../common/i18n.js';
import { note } from './parts.js';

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
