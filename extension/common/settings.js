export const DEFAULTS = {
  serverUrl: 'http://127.0.0.1:8737',
  /** @type {string[]} */
  sitesOff: [],
  privateWindows: false,
};

/** @typedef {typeof DEFAULTS} Settings */

/** Content scripts never call this: the background tells them the little that they need. */
export async function loadSettings() {
  return /** @type {Settings} */ (await chrome.storage.local.get(DEFAULTS));
}

/** @param {Partial<Settings>} changes */
export function saveSettings(changes) {
  return chrome.storage.local.set(changes);
}

/**
 * @param {string} site
 * @param {boolean} on
 */
export async function switchSite(site, on) {
  const others = (await loadSettings()).sitesOff.filter((name) => name !== site);
  await saveSettings({ sitesOff: on ? others : [...others, site].sort() });
}
