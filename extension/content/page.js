/** @import { Adapter, Check, Item, PageSummary } from '../common/types.js' */
import { verdictsOf } from '../signals/index.js';
import { isOrphaned } from './background.js';
import { Card } from './card.js';
import { openCardFromChips } from './card-triggers.js';
import { Checker } from './checker.js';
import { Chips } from './chips.js';
import { Watcher } from './watcher.js';

/**
 * Keeps a chip on each of the page's items until `signal` aborts, which removes every trace.
 * @param {Adapter} adapter
 * @param {AbortSignal} signal
 */
export function checkPage(adapter, signal) {
  /** @type {Map<Element, Check>} By the element that the item was read from. */
  const checks = new Map();
  /** @type {WeakMap<Element, Check>} */
  const byTitle = new WeakMap();
  const chips = new Chips(signal);
  const checker = new Checker(signal, (check) => {
    if (check.result) chips.show(check);
    card.refresh(check);
  });
  const card = new Card(checker, signal);
  openCardFromChips(chips, card, signal);

  /** @param {Element} source */
  function drop(source) {
    const check = checks.get(source);
    if (!check) return;
    check.dropped = true;
    checks.delete(source);
    checker.forget(check);
    card.refresh(check);
    chips.remove(check);
  }

  /**
   * @param {Element} source
   * @param {Item | null} item What the element shows now.
   */
  function update(source, item) {
    if (isOrphaned()) return drop(source);
    const known = checks.get(source);
    if (known && item && known.item.id === item.id && known.item.fields.title === item.fields.title) {
      // The same item: its chip stays while counts that arrived late are checked.
      const hasChanged = JSON.stringify(known.item.fields) !== JSON.stringify(item.fields);
      known.item = item;
      byTitle.set(item.title, known);
      if (hasChanged) checker.check(known);
      return chips.refit(known);
    }
    drop(source);
    if (!item?.fields.title) return;
    const rival = byTitle.get(item.title);
    if (rival && !rival.dropped) return;
    const check = { item };
    checks.set(source, check);
    byTitle.set(item.title, check);
    checker.check(check);
  }

  const watcher = new Watcher(adapter, update, signal);

  return {
    retryNow: () => checker.retryNow(),
    /** @returns {PageSummary} */
    summary() {
      const checked = [...checks.values()].filter((check) => check.result);
      const flagged = checked.filter((check) => verdictsOf(check).some(({ tone }) => tone === 'flagged'));
      return {
        found: checks.size,
        checked: checked.length,
        flagged: flagged.length,
        refusal: watcher.refusal,
      };
    },
  };
}
