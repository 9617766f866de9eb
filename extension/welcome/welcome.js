/** @import { Adapter, Preferences } from '../common/types.js' */
import { byId, el } from '../common/dom.js';
import { t, translatePage } from '../common/i18n.js';
import { loadStyles } from '../common/styles.js';
import { checkPage } from '../content/page.js';
import { bindAllSitesSwitch } from '../pages/all-sites-switch.js';
import { ConnectionPanel } from '../pages/connection-panel.js';

/** @type {Adapter} */
const SAMPLES = {
  selector: '#samples li',
  read(frame) {
    const title = frame.children[0];
    return { id: '', title, frame, fields: { site: 'news', title: title.textContent ?? '' } };
  },
};
/** @type {Preferences} */
const SHOW_ALL = {
  chips: 'all',
  bait: 'badge',
  mutedKeys: [],
  checksAccounts: false,
  checksTitles: true,
  sendsBodies: false,
  judging: '',
};

const ownForm = byId('own-form', HTMLFormElement);
const ownTitle = byId('own-title', HTMLInputElement);
/** @type {AbortController | undefined} */
let sampling;

/** @param {boolean} isConnected The samples get their chips as titles on any page do. */
function showSamples(isConnected) {
  sampling?.abort();
  sampling = new AbortController();
  if (isConnected) checkPage(SAMPLES, SHOW_ALL, sampling.signal);
  byId('sample-note', HTMLElement).textContent = t(isConnected ? 'welcome_try_note' : 'welcome_try_waiting');
  ownForm.hidden = !isConnected;
}

translatePage();
ownTitle.ariaLabel = ownTitle.placeholder = t('welcome_own_title');
ownForm.addEventListener('submit', (event) => {
  event.preventDefault();
  const title = ownTitle.value.trim();
  if (title) byId('samples', HTMLElement).append(el('li', {}, el('span', { dir: 'auto' }, title)));
  ownForm.reset();
});
bindAllSitesSwitch(byId('all-sites', HTMLInputElement));
await loadStyles('chip');
new ConnectionPanel(byId('connection', HTMLElement), showSamples);
