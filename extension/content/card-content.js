/** @import { Check } from '../common/types.js' */
/** @import { CardActions } from '../signals/index.js' */
import { el } from '../common/dom.js';
import { t } from '../common/i18n.js';
import { icon } from '../signals/icons.js';
import { verdictsOf } from '../signals/index.js';

/** @param {Check} check */
function whatWasRead({ item, body, fetch, result }) {
  if (fetch === 'done' && result?.mismatch?.status === 'ok') return t('read_linked');
  if (body === 'done') return t(item.fields.site === 'reddit' ? 'read_post' : 'read_article');
  return t(item.fields.views === undefined ? 'read_title' : 'read_counts');
}

/**
 * One section for each signal, the gravest first, and a line on what was read.
 * @param {Check} check
 * @param {CardActions} actions
 */
export function cardContent(check, actions) {
  // Sections keep their places after "Check the article", so that none moves from under the pointer.
  const sections = verdictsOf(check, { gravestFirst: !check.fetch }).map((verdict) =>
    el(
      'section',
      { 'data-signal': verdict.signal, 'data-tone': verdict.tone },
      el('span', { class: 'mark' }, icon(verdict.icon)),
      el(
        'div',
        { class: 'heading' },
        el('h2', {}, verdict.headline),
        el('span', { class: 'label' }, verdict.label),
      ),
      ...verdict.details(actions),
    ),
  );
  return [
    ...sections,
    el(
      'div',
      { class: 'foot' },
      el('span', {}, whatWasRead(check)),
      el('span', { class: 'brand' }, t('name')),
    ),
  ];
}
