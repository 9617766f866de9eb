/** @import { Card } from '../card/card.js' */
/** @import { Adapter, Check, PageSummary, Preferences } from '../common/types.js' */
import { isFlagged } from '../signals/index.js';
import { openCardFromChips } from './card-triggers.js';
import { Checker } from './checker.js';
import { Checks } from './checks.js';
import { Chips } from './chips.js';
import { Display } from './display.js';
import { Watcher } from './watcher.js';

/**
 * Keeps a chip on each of the page's items until `signal` aborts, which removes every trace.
 * @param {Adapter} adapter
 * @param {Preferences} preferences
 * @param {AbortSignal} signal
 */
export function checkPage(adapter, preferences, signal) {
  /** @type {Card | undefined} */
  let card;
  /** @type {AbortController | undefined} */
  let accountChecks;
  const chips = new Chips(signal);
  const display = new Display(chips, preferences);
  const checker = new Checker(preferences.sendsBodies, redraw, signal);
  const checks = new Checks(checker, (check) => {
    redraw(check);
    chips.refit(check);
  });
  const watcher = preferences.checksTitles
    ? new Watcher({ ...adapter, read }, (element, item) => checks.update(element, item), signal)
    : undefined;
  const redrawAll = () => checks.all().forEach(redraw);

  /** @param {Check} check */
  function redraw(check) {
    if (signal.aborted) return;
    card?.refresh(check);
    if (check.dropped) display.remove(check);
    else display.show(check);
  }

  /** @param {Element} element */
  function read(element) {
    // Adapters skip what cannot be seen. The item is covered again before anything is painted.
    const known = checks.at(element);
    if (known) display.veil?.lift(known);
    return adapter.read(element);
  }

  /** @param {Check | undefined} check */
  function hold(check) {
    const released = display.held;
    display.held = check;
    if (released) redraw(released);
  }

  /** @param {boolean} isWanted */
  async function offerAccounts(isWanted) {
    if (!adapter.authors || isWanted === (accountChecks !== undefined)) return;
    accountChecks?.abort();
    accountChecks = isWanted ? new AbortController() : undefined;
    if (!accountChecks) return;
    const stop = AbortSignal.any([signal, accountChecks.signal]);
    const { offerAccountChecks } = await import('../accounts/index.js');
    if (!stop.aborted) offerAccountChecks(adapter.authors, stop);
  }

  /** @param {Preferences} changed */
  async function follow(changed) {
    display.preferences = changed;
    checks.setMuted(changed.mutedKeys);
    checker.retryNow();
    offerAccounts(changed.checksAccounts);
    if (changed.bait !== 'badge') {
      const { Veil } = await import('../bait/veil.js');
      if (!signal.aborted) display.veil ??= new Veil(redrawAll, signal);
    }
    redrawAll();
  }

  openCardFromChips(
    chips,
    async () => {
      const { Card } = await import('../card/card.js');
      return (card ??= new Card(checker, hold, signal));
    },
    signal,
  );
  follow(preferences);

  return {
    follow,
    reveal: (/** @type {boolean} */ isRevealed) => display.veil?.reveal(isRevealed),
    /** @returns {PageSummary} */
    summary() {
      const found = checks.all();
      const checked = found.filter(({ result, isMuted }) => result && !isMuted);
      return {
        found: found.length,
        checked: checked.length,
        flagged: checked.filter(isFlagged).length,
        muted: found.filter(({ isMuted }) => isMuted).length,
        hidden: display.veil?.hiddenCount ?? 0,
        isRevealed: display.veil?.isRevealed ?? false,
        refusal: watcher?.refusal ?? null,
      };
    },
  };
}
