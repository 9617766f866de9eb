/** @import { PageSummary } from '../common/types.js' */
import { hasAccess, inject } from '../common/access.js';
import { bindAllSitesSwitch } from '../common/all-sites-switch.js';
import { byId } from '../common/dom.js';
import { siteName, webUrl } from '../common/hosts.js';
import { t, translatePage } from '../common/i18n.js';
import { showServerStatus } from '../common/server-status.js';
import { loadSettings, switchSite } from '../common/settings.js';

const REFRESH_MS = 500;

const siteSwitch = byId('site', HTMLInputElement);
const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
const tabId = tab?.id ?? chrome.tabs.TAB_ID_NONE;
const host = webUrl(tab?.url)?.hostname;
let isGranted = false;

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
  return summary.checked === 0 ? t('page_waiting') : '';
}

/** @param {string} hostname */
async function showPage(hostname) {
  const { sitesOff, privateWindows } = await loadSettings();
  isGranted = await hasAccess(hostname);
  siteSwitch.checked = isGranted && !sitesOff.includes(siteName(hostname));
  /** @type {PageSummary | null} */
  const summary = await chrome.tabs.sendMessage(tabId, { type: 'summary' }).catch(() => null);
  byId('counts', HTMLElement).hidden = !summary?.checked;
  byId('checked', HTMLElement).textContent = String(summary?.checked ?? '');
  byId('flagged', HTMLElement).textContent = String(summary?.flagged ?? '');
  byId('flagged-tile', HTMLElement).dataset.tone = summary?.flagged ? 'flagged' : 'neutral';
  if (!siteSwitch.checked) showNote(t('page_off'));
  else if (tab.incognito && !privateWindows) showNote(t('page_private_window'));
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
    await Promise.all([switchSite(site, isOn), granting]);
    if (isOn && (await hasAccess(hostname))) await inject(tabId);
    await showPage(hostname);
  });
  await showPage(hostname);
  // A tab that was open before the extension was installed has no content script yet.
  if (siteSwitch.checked) await inject(tabId);
  setInterval(() => showPage(hostname), REFRESH_MS);
}

translatePage();
bindAllSitesSwitch(byId('all-sites', HTMLInputElement));
showServerStatus(byId('server', HTMLElement));
byId('draft', HTMLAnchorElement).href = `${(await loadSettings()).serverUrl}/draft`;
if (host) await offerSite(host);
else showNote(t('page_unsupported'));
