/** @import { CheckRequest, Fault } from '../common/types.js' */
import { hasAccess } from '../common/access.js';
import { siteName, webUrl } from '../common/hosts.js';
import { loadSettings } from '../common/settings.js';
import { notifyTabs, syncGrantedSites } from './granted-sites.js';
import { check, health } from './server.js';
import { showServerState } from './toolbar.js';

/** @typedef {chrome.runtime.MessageSender} Sender */

/** @param {Sender} sender */
async function isOn(sender) {
  const host = webUrl(sender.url)?.hostname;
  const { sitesOff, privateWindows } = await loadSettings();
  if (!host || sitesOff.includes(siteName(host))) return false;
  return (privateWindows || !sender.tab?.incognito) && hasAccess(host);
}

/**
 * Calls the server and shows on the toolbar how that went.
 * @template {object} Answer
 * @param {(serverUrl: string) => Promise<Answer | Fault>} call
 */
async function withServer(call) {
  const { serverUrl } = await loadSettings();
  const outcome = await call(serverUrl);
  const isStillTheServer = serverUrl === (await loadSettings()).serverUrl;
  if (isStillTheServer) await showServerState('fault' in outcome ? outcome : null, serverUrl);
  return outcome;
}

/** @type {Record<string, (message: {request: CheckRequest}, sender: Sender) => Promise<unknown>>} */
const HANDLERS = {
  'is-on': (_, sender) => isOn(sender),
  health: () => withServer(health),
  async check({ request }, sender) {
    if (!(await isOn(sender))) return { fault: 'permission' };
    return withServer((serverUrl) => check(serverUrl, request));
  },
};

chrome.runtime.onMessage.addListener((message, sender, respond) => {
  if (!Object.hasOwn(HANDLERS, message?.type)) return false;
  HANDLERS[message.type](message, sender).then(respond);
  return true;
});

async function accessChanged() {
  await syncGrantedSites();
  await notifyTabs();
}

chrome.runtime.onInstalled.addListener(accessChanged);
chrome.runtime.onStartup.addListener(accessChanged);
chrome.permissions.onAdded.addListener(accessChanged);
chrome.permissions.onRemoved.addListener(accessChanged);
chrome.storage.onChanged.addListener(notifyTabs);
