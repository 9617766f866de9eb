import { byId } from '../common/dom.js';
import { t, translatePage } from '../common/i18n.js';
import { loadMuted, setMuted } from '../common/mutes.js';
import { loadSettings, setSwitch } from '../common/settings.js';
import { bindAllSitesSwitch } from '../pages/all-sites-switch.js';
import { ConnectionPanel } from '../pages/connection-panel.js';
import { offerBackup } from './backup.js';
import { showCorrections } from './corrections.js';
import { entryList } from './list.js';
import { addSwitches } from './switches.js';

const setSwitches = addSwitches();
const showSitesOff = entryList(byId('sites-off', HTMLElement), 'sites');
const showMuted = entryList(byId('muted', HTMLElement), 'muted');

async function showSettings() {
  const [settings, muted] = await Promise.all([loadSettings(), loadMuted()]);
  setSwitches(settings);
  showSitesOff(
    settings.sitesOff.map((site) => ({
      name: site,
      note: t('sites_off'),
      remove: () => setSwitch('sitesOff', site, true),
    })),
  );
  showMuted(
    muted.map((source) => ({
      name: source.name,
      note: t(`source_${source.kind}`),
      remove: () => setMuted(source, false),
    })),
  );
}

translatePage();
new ConnectionPanel(byId('connection', HTMLElement));
bindAllSitesSwitch(byId('all-sites', HTMLInputElement));
offerBackup();
showSettings();
showCorrections();
chrome.storage.local.onChanged.addListener(showSettings);
// Verdicts are marked in other tabs, and their store announces no change.
document.addEventListener('visibilitychange', showCorrections);
