import { contentScript, inject } from '../common/access.js';
import { serverPattern } from '../common/hosts.js';
import { loadSettings } from '../common/settings.js';

const SCRIPT_ID = 'granted-sites';
const LOOPBACK = /^http:\/\/(127\.0\.0\.1|localhost)\//;

let lastSync = Promise.resolve();

/** The sites that the user has granted for reading, as opposed to reaching the server. */
async function grantedSites() {
  const { origins = [] } = await chrome.permissions.getAll();
  const known = [...contentScript().matches, serverPattern((await loadSettings()).serverUrl)];
  return origins.filter((origin) => !known.includes(origin) && !LOOPBACK.test(origin));
}

/** Has the content script run on granted sites as it does on those in the manifest. */
export function syncGrantedSites() {
  // One at a time: registering an id twice is an error.
  lastSync = lastSync.then(register, register);
  return lastSync;
}

async function register() {
  const matches = await grantedSites();
  await chrome.scripting.unregisterContentScripts();
  if (matches.length === 0) return;
  const { js } = contentScript();
  await chrome.scripting.registerContentScripts([{ id: SCRIPT_ID, js, matches, runAt: 'document_end' }]);
}

/** Spares a reload after an install, an update or a grant. */
export async function startInOpenTabs() {
  const url = [...contentScript().matches, ...(await grantedSites())];
  for (const { id } of await chrome.tabs.query({ url, discarded: false })) {
    if (id !== undefined) inject(id);
  }
}

/** Has every running content script ask again for its preferences. */
export async function notifyTabs() {
  for (const { id } of await chrome.tabs.query({})) {
    // Most tabs have no content script to answer.
    if (id !== undefined) chrome.tabs.sendMessage(id, { type: 'settings-changed' }).catch(() => {});
  }
}
