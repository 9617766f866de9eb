/** @import { Source } from './types.js' */
import { saveSettings } from './settings.js';
import { isSource, sourceKey } from './sources.js';

/**
 * Read apart from the other settings, as the list can be very long.
 * @returns {Promise<Source[]>} The newest first.
 */
export async function loadMuted() {
  const { muted } = await chrome.storage.local.get('muted');
  return Array.isArray(muted) ? muted.filter(isSource) : [];
}

/**
 * @param {Source} source
 * @param {boolean} isMuted
 */
export function setMuted({ kind, name }, isMuted) {
  const key = sourceKey({ kind, name });
  return navigator.locks.request('muted', async () => {
    const others = (await loadMuted()).filter((other) => sourceKey(other) !== key);
    await saveSettings({ muted: isMuted ? [{ kind, name }, ...others] : others });
  });
}
