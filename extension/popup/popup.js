/** @import { PageSummary } from '../common/types.js' */
import { hasAccess, inject } from '../common/access.js';
import { byId } from '../common/dom.js';
import { siteName, webUrl } from '../common/hosts.js';
import { t, translatePage } from '../common/i18n.js';
import { ask } from '../common/messages.js';
import { loadSettings, setSwitch } from '../common/settings.js';
import { bindAllSitesSwitch } from '../pages/all-sites-switch.js';
import { sayConnection } from '../pages/connection-report.js';
import { say } from '../pages/controls.js';
import { SIGNALS } from '../signals/index.js';

const REFRESH_MS = 500;

const siteSwitch = byId('site', HTMLInputElement);
const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
const tabId = tab?.id ?? chrome.tabs.TAB_ID_NONE;
const host = webUrl(tab?.url)?.hostname;
let isGranted = false;
let isRevealed = false;

/** @param {string} text */
function showNote(text) {
  const note = byId('page-note', HTMLElement);
  note.hidden = !text;
  if (note.textContent !== text) note.textContent = text;
}

/** @param {PageSummary | null} summary */
function noteFor(summary) {
  if (!summary) return t('page_starting');
  if (summary.refusal) return t(`page_${summary.refusal}`);
  if (summary.found === 0) return t('page_empty');
  if (summary.checked === 0 && summary.muted < summary.found) return t('page_waiting');
  return summary.muted > 0 ? t('page_muted', summary.muted) : '';
}

/** @param {PageSummary | null} summary */
function showCounts(summary) {
  isRevealed = summary?.isRevealed ?? false;
  byId('counts', HTMLElement).hidden = !summary?.checked;
  byId('checked', HTMLElement).textContent = String(summary?.checked ?? '');
  byId('flagged', HTMLElement).textContent = String(summary?.flagged ?? '');
  byId('flagged-tile', HTMLElement).dataset.tone = summary?.flagged ? 'flagged' : 'neutral';
  byId('hidden-row', HTMLElement).hidden = !summary?.hidden;
  byId('hidden', HTMLElement).textContent = t(
    isRevealed ? 'bait_revealed' : 'bait_hidden',
    summary?.hidden ?? 0,
  );
  byId('reveal', HTMLElement).textContent = t(isRevealed ? 'bait_hide' : 'bait_show');
}

async function showServer() {
  const status = byId('server', HTMLElement);
  say(status, 'neutral', t('server_testing'));
  const connection = await ask('test-connection');
  if (!connection) return;
  sayConnection(status, connection);
  if (connection.fault) byId('settings', HTMLElement).textContent = t('popup_fix');
  byId('draft', HTMLAnchorElement).href = `${connection.serverUrl}/draft`;
  byId('draft', HTMLElement).hidden = Boolean(connection.fault);
}

/** @param {string} hostname */
async function showPage(hostname) {
  const { sitesOff, signalsOff, privateWindows } = await loadSettings();
  isGranted = await hasAccess(hostname);
  siteSwitch.checked = isGranted && !sitesOff.includes(siteName(hostname));
  /** @type {PageSummary | null} */
  const summary = await chrome.tabs.sendMessage(tabId, { type: 'summary' }).catch(() => null);
  showCounts(summary);
  if (!siteSwitch.checked) showNote(t('page_off'));
  else if (tab.incognito && !privateWindows) showNote(t('page_private_window'));
  else if (SIGNALS.every(({ name }) => signalsOff.includes(name))) showNote(t('page_no_signal'));
  else showNote(noteFor(summary));
}

/** @param {string} hostname */
async function offerSite(hostname) {
  const site = siteName(hostname);
  byId('site-row', HTMLElement).hidden = false;
  byId('site-label', HTMLElement).textContent = t('popup_site', site);
  siteSwitch.addEventListener('change', async () => {
    const isOn = siteSwitch.checked;
    // Nothing is awaited first: the request needs the click, and its prompt may close the popup.
    const granting =
      isOn && !isGranted && chrome.permissions.request({ origins: [`*://*.${site}/*`] }).catch(() => false);
    await Promise.all([setSwitch('sitesOff', site, isOn), granting]);
    if (isOn && (await hasAccess(hostname))) await inject(tabId);
    await showPage(hostname);
  });
  byId('reveal', HTMLElement).addEventListener('click', async () => {
    await chrome.tabs.sendMessage(tabId, { type: 'reveal', isRevealed: !isRevealed }).catch(() => {});
    await showPage(hostname);
  });
  await showPage(hostname);
  // A tab that was open before the extension was installed has no content script yet.
  if (siteSwitch.checked) await inject(tabId);
  setInterval(() => showPage(hostname), REFRESH_MS);
}

translatePage();
bindAllSitesSwitch(byId('all-sites', HTMLInputElement));
showServer();
if (host) await offerSite(host);
else showNote(t('page_unsupported'));
