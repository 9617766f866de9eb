import { contentScript, inject } from '../common/access.js';

const SCRIPT_ID = 'granted-sites';
// Granted for reaching the server, not for reading pages.
const LOOPBACK = /^http:\/\/(127\.0\.0\.1|localhost)\//;

let lastSync = Promise.resolve();

/** Runs the content script on the sites that the user has granted, open tabs included. */
export function syncGrantedSites() {
  // One at a time: registering an id twice is an error.
  lastSync = lastSync.then(register, register);
  return lastSync;
}

async function register() {
  const { js, matches: builtIn } = contentScript();
  const { origins = [] } = await chrome.permissions.getAll();
  const matches = origins.filter((origin) => !builtIn.includes(origin) && !LOOPBACK.test(origin));
  await chrome.scripting.unregisterContentScripts();
  if (matches.length === 0) return;
  await chrome.scripting.registerContentScripts([{ id: SCRIPT_ID, js, matches, runAt: 'document_end' }]);
  for (const { id } of await chrome.tabs.query({ url: matches })) {
    if (id !== undefined) inject(id);
  }
}

/** Has every running content script ask again whether it is on. */
export async function notifyTabs() {
  for (const { id } of await chrome.tabs.query({})) {
    // Most tabs have no content script to answer.
    if (id !== undefined) chrome.tabs.sendMessage(id, { type: 'settings-changed' }).catch(() => {});
  }
}
