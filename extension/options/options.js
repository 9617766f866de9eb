import { bindAllSitesSwitch } from '../common/all-sites-switch.js';
import { byId, el } from '../common/dom.js';
import { parseServerUrl, serverPattern } from '../common/hosts.js';
import { t, translatePage } from '../common/i18n.js';
import { showServerStatus } from '../common/server-status.js';
import { DEFAULTS, loadSettings, saveSettings, switchSite } from '../common/settings.js';

const address = byId('server-url', HTMLInputElement);
const status = byId('server', HTMLElement);
const privateWindows = byId('private-windows', HTMLInputElement);

/** @param {SubmitEvent} event */
async function saveAddress(event) {
  event.preventDefault();
  const serverUrl = parseServerUrl(address.value.trim() || DEFAULTS.serverUrl);
  address.setAttribute('aria-invalid', String(!serverUrl));
  if (!serverUrl) {
    status.dataset.tone = 'flagged';
    status.textContent = t('options_bad_address', DEFAULTS.serverUrl);
    return;
  }
  // A refusal is saved all the same: the test below then names the missing permission.
  await chrome.permissions.request({ origins: [serverPattern(serverUrl)] }).catch(() => false);
  address.value = serverUrl;
  await saveSettings({ serverUrl });
  await showServerStatus(status);
}

/** @param {string} site */
function siteRow(site) {
  const button = el(
    'button',
    { type: 'button', 'aria-label': t('options_switch_on_site', site) },
    t('options_switch_on'),
  );
  button.addEventListener('click', () => switchSite(site, true));
  return el('li', { class: 'row' }, site, button);
}

async function showSettings() {
  const settings = await loadSettings();
  privateWindows.checked = settings.privateWindows;
  byId('sites-off-section', HTMLElement).hidden = settings.sitesOff.length === 0;
  byId('sites-off', HTMLElement).replaceChildren(...settings.sitesOff.map(siteRow));
  return settings;
}

translatePage();
byId('server-form', HTMLFormElement).addEventListener('submit', saveAddress);
privateWindows.addEventListener('change', () => saveSettings({ privateWindows: privateWindows.checked }));
chrome.storage.onChanged.addListener(showSettings);
bindAllSitesSwitch(byId('all-sites', HTMLInputElement));
address.placeholder = DEFAULTS.serverUrl;
const { serverUrl } = await showSettings();
address.value ||= serverUrl;
showServerStatus(status);
