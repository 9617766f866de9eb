/** @import { Check, Source } from '../common/types.js' */
/** @import { CardActions, Shown } from '../signals/index.js' */
import { el } from '../common/dom.js';
import { t } from '../common/i18n.js';
import { icon } from '../signals/icons.js';
import { TEXT_SIGNALS, verdictsOf } from '../signals/index.js';
import { button } from '../signals/parts.js';

/** @param {Check} check */
function whatWasRead({ item, body, fetch, result }) {
  if (item.isSelection) return t(item.fields.body ? 'read_selection' : 'read_title');
  if (fetch === 'done' && TEXT_SIGNALS.some((name) => result?.[name]?.status === 'ok'))
    return t('read_linked');
  if (body === 'done') return t(item.fields.site === 'reddit' ? 'read_post' : 'read_article');
  return t(item.fields.views === undefined ? 'read_title' : 'read_counts');
}

/**
 * @param {Shown} verdict
 * @param {Check} check
 * @param {CardActions} actions
 */
function correctionButton({ signal, answer, tone, label }, { item }, actions) {
  const opposite = tone === 'fine' ? 1 : 0;
  const isMarked = answer.correction !== undefined;
  if (answer.status !== 'ok' || !(isMarked || signal.trainingRow?.(item.fields, opposite))) return false;
  const element = button(`correct ${signal.name}`, t(isMarked ? 'undo' : 'mark_wrong'), () =>
    actions.correct(signal.name, isMarked ? undefined : opposite),
  );
  const meaning = isMarked ? 'mark_undo' : opposite ? 'mark_as_flagged' : 'mark_as_fine';
  element.title = t(meaning, label);
  element.className = 'quiet';
  return element;
}

/**
 * @param {Shown} verdict
 * @param {Check} check
 * @param {CardActions} actions
 */
function section(verdict, check, actions) {
  return el(
    'section',
    { 'data-signal': verdict.signal.name, 'data-tone': verdict.tone },
    el('span', { class: 'mark' }, icon(verdict.icon)),
    el(
      'div',
      { class: 'heading' },
      el(
        'div',
        {},
        el('h2', {}, verdict.headline),
        el('span', { class: 'label' }, t('card_signal', verdict.label)),
      ),
      correctionButton(verdict, check, actions),
    ),
    ...verdict.details(actions),
  );
}

/**
 * @param {Source} source
 * @param {boolean} isMuted
 * @param {CardActions} actions
 */
function muteButton({ name }, isMuted, actions) {
  const element = button('mute', isMuted ? t('undo') : t('mute', name), () => actions.mute(!isMuted));
  element.title = t(isMuted ? 'mute_undo' : 'mute_note', name);
  element.className = 'quiet';
  return element;
}

/**
 * One section for each signal, and a line on what was read.
 * @param {Check} check
 * @param {CardActions} actions
 * @param {string[]} [order] Signals on show keep their places, so that none moves from under the pointer.
 */
export function cardContent(check, actions, order = []) {
  const { source } = check.item;
  /** @param {Shown} verdict */
  const place = ({ signal }) => (order.includes(signal.name) ? order.indexOf(signal.name) : order.length);
  const verdicts = verdictsOf(check).sort((a, b) => place(a) - place(b));
  return [
    ...verdicts.map((verdict) => section(verdict, check, actions)),
    el(
      'div',
      { class: 'foot' },
      source && check.isMuted
        ? el('strong', {}, t('muted', source.name))
        : el('span', {}, whatWasRead(check)),
      source && muteButton(source, check.isMuted ?? false, actions),
    ),
  ];
}
