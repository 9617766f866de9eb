/** Goes up when a stored value changes its meaning, so that a later release can convert it. */
export const FORMAT = 1;

export const CHOICES = /** @type {const} */ ({
  sensitivity: ['fewer', 'normal', 'more'],
  chips: ['all', 'flagged'],
  bait: ['badge', 'dim', 'hide'],
});

/**
 * @typedef {object} Settings
 * @property {string} serverUrl
 * @property {string[]} sitesOff
 * @property {string[]} signalsOff Listed when off, so that a new signal starts on.
 * @property {boolean} checksAccounts
 * @property {boolean} privateWindows
 * @property {typeof CHOICES.sensitivity[number]} sensitivity
 * @property {typeof CHOICES.chips[number]} chips
 * @property {typeof CHOICES.bait[number]} bait
 */

/** @type {Settings} */
export const DEFAULTS = {
  serverUrl: 'http://127.0.0.1:8737',
  sitesOff: [],
  signalsOff: [],
  checksAccounts: true,
  privateWindows: false,
  sensitivity: 'normal',
  chips: 'all',
  bait: 'badge',
};

/**
 * @param {string} name
 * @param {unknown} value
 */
export function isValidSetting(name, value) {
  const fallback = Object.entries(DEFAULTS).find(([known]) => known === name)?.[1];
  const choices = Object.entries(CHOICES).find(([known]) => known === name)?.[1];
  if (choices) return choices.some((choice) => choice === value);
  if (!Array.isArray(fallback)) return fallback !== undefined && typeof value === typeof fallback;
  return Array.isArray(value) && value.every((entry) => typeof entry === 'string');
}

/**
 * A value that this release does not know, such as one that a newer release stored, reads as the
 * default. Content scripts never call this: the background tells them the little that they need.
 * @returns {Promise<Settings>}
 */
export async function loadSettings() {
  const stored = Object.entries(await chrome.storage.local.get(Object.keys(DEFAULTS)));
  return {
    ...DEFAULTS,
    ...Object.fromEntries(stored.filter(([name, value]) => isValidSetting(name, value))),
  };
}

/** @param {Partial<Settings & {muted: import('./types.js').Source[]}>} changes */
export function saveSettings(changes) {
  return chrome.storage.local.set({ ...changes, format: FORMAT });
}

/**
 * Switches a site or a signal.
 * @param {'sitesOff' | 'signalsOff'} list
 * @param {string} name
 * @param {boolean} isOn
 */
export function setSwitch(list, name, isOn) {
  // Two quick clicks must not both start from the same list.
  return navigator.locks.request(list, async () => {
    const others = (await loadSettings())[list].filter((other) => other !== name);
    await saveSettings({ [list]: isOn ? others : [...others, name].sort() });
  });
}
