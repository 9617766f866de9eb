/** @import { Veil } from '../bait/veil.js' */
/** @import { Check, Preferences } from '../common/types.js' */
/** @import { Chips } from './chips.js' */
import { verdictsOf } from '../signals/index.js';

/** Decides what the reader sees of each item: a chip or none, and whether it is dimmed or hidden. */
export class Display {
  /** @type {Veil | undefined} Loaded for those who dim or hide bait. */
  veil;
  /** @type {Check | undefined} Its card is open, so it stays put whatever is done there. */
  held;
  #chips;

  /**
   * @param {Chips} chips
   * @param {Preferences} preferences
   */
  constructor(chips, preferences) {
    this.#chips = chips;
    this.preferences = preferences;
  }

  /** @param {Check} check */
  show(check) {
    const { chips, bait } = this.preferences;
    const isHeld = check === this.held;
    const verdicts = check.isMuted && !isHeld ? [] : verdictsOf(check);
    const flags = verdicts.filter(({ tone }) => tone === 'flagged');
    const isBait = !check.isMuted && !check.item.isLead && flags.some(({ signal }) => signal.marksBait);
    let isOutOfSight = false;
    if (isBait && bait !== 'badge') isOutOfSight = this.veil?.cover(check, isHeld ? 'dim' : bait) ?? false;
    else this.veil?.lift(check);
    const isWanted = isHeld || (chips === 'all' ? verdicts : flags).length > 0;
    if (isWanted && !isOutOfSight) this.#chips.show(check, verdicts);
    else this.#chips.remove(check);
  }

  /** @param {Check} check */
  remove(check) {
    this.veil?.lift(check);
    this.#chips.remove(check);
  }
}
