/** @import { Settings } from '../common/settings.js' */
/** @import { Fault, Preferences } from '../common/types.js' */
import { hasAccess } from '../common/access.js';
import { siteName, webUrl } from '../common/hosts.js';
import { loadMuted, setMuted } from '../common/mutes.js';
import { loadSettings, saveSettings } from '../common/settings.js';
import { sourceKey } from '../common/sources.js';
import { correct, listCorrections } from './corrections.js';
import { notifyTabs } from './granted-sites.js';
import { judge, signalsOn } from './judging.js';
import { noteReply, takeTurn } from './reddit-budget.js';
import { checkAccount, testConnection } from './server.js';
import { saveToken, tokenFor } from './tokens.js';
import { showServerState } from './toolbar.js';

/**
 * @typedef {chrome.runtime.MessageSender} Sender
 * @typedef {(message: any, sender: Sender, settings: Settings) => Promise<unknown>} Handler
 */

/** @param {Sender} sender */
const isOwnPage = (sender) => Boolean(sender.url?.startsWith(chrome.runtime.getURL('')));

/**
 * @param {Sender} sender
 * @param {Settings} settings
 */
async function isOn(sender, settings) {
  if (sender.tab?.incognito && !settings.privateWindows) return false;
  if (isOwnPage(sender)) return true;
  const host = webUrl(sender.url)?.hostname;
  return host !== undefined && !settings.sitesOff.includes(siteName(host)) && hasAccess(host);
}

/**
 * Shows on the toolbar how a call to the server went.
 * @template {object} Answer
 * @param {Answer | Fault} outcome
 * @param {string} serverUrl
 */
async function shown(outcome, serverUrl) {
  const isStillTheServer = serverUrl === (await loadSettings()).serverUrl;
  if (isStillTheServer) await showServerState('fault' in outcome ? outcome : null, serverUrl);
  return outcome;
}

/** @type {Record<string, Handler>} Answered wherever the extension is on. */
const FOR_READERS = {
  /** @returns {Promise<Preferences>} */
  async preferences(_message, _sender, settings) {
    const { chips, bait, sensitivity, signalsOff, checksAccounts } = settings;
    return {
      chips,
      bait,
      mutedKeys: (await loadMuted()).map(sourceKey),
      checksAccounts,
      checksTitles: signalsOn(settings).length > 0,
      sendsBodies: signalsOn(settings).some(({ readsBody }) => readsBody),
      judging: [sensitivity, ...signalsOff].join(),
    };
  },
  check: async ({ request }, _, settings) => shown(await judge(settings, request), settings.serverUrl),
  mute: ({ source, isMuted }) => setMuted(source, isMuted).then(() => true),
  correct: ({ signal, fields, label }) => correct(signal, fields, label).then(() => true),
};

/** @type {Record<string, Handler>} Answered where the extension is on, while accounts may be checked. */
const FOR_ACCOUNTS = {
  'reddit-turn': takeTurn,
  'reddit-replied': noteReply,
  'check-account': async ({ posts }, _, { serverUrl }) => ({
    ...(await checkAccount(serverUrl, posts)),
    serverUrl,
  }),
};

/** @type {Record<string, Handler>} Never answered to a content script. No handler gives out a token. */
const FOR_OWN_PAGES = {
  async 'test-connection'(_message, _sender, { serverUrl }) {
    const outcome = await shown(await testConnection(serverUrl), serverUrl);
    return { ...outcome, serverUrl, isPaired: Boolean(await tokenFor(serverUrl)) };
  },
  async pair({ serverUrl, token }) {
    if (token) await saveToken(serverUrl, token);
    await saveSettings({ serverUrl });
    // A new token alone changes no setting, yet open pages are waiting for it.
    await notifyTabs();
  },
  'forget-token': (_message, _sender, { serverUrl }) => saveToken(serverUrl, undefined),
  corrections: listCorrections,
  'remove-correction': ({ signal, row }) => correct(signal, row, undefined),
};

/**
 * @param {{type: string}} message
 * @param {Sender} sender
 * @returns {Promise<unknown>} Null when the sender may not ask this.
 */
export async function handle(message, sender) {
  const { type } = message;
  const settings = await loadSettings();
  if (Object.hasOwn(FOR_OWN_PAGES, type) && isOwnPage(sender))
    return FOR_OWN_PAGES[type](message, sender, settings);
  const handlers = { ...FOR_READERS, ...(settings.checksAccounts && FOR_ACCOUNTS) };
  if (Object.hasOwn(handlers, type) && (await isOn(sender, settings)))
    return handlers[type](message, sender, settings);
  return null;
}
