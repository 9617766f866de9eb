/** @import { Check } from '../common/types.js' */
/** @import { CardActions } from '../signals/index.js' */
import { cardContent } from '../card/content.js';
import { byId, el } from '../common/dom.js';
import { describeFault } from '../common/faults.js';
import { t, translatePage } from '../common/i18n.js';
import { withinLimits } from '../common/limits.js';
import { ask } from '../common/messages.js';
import { loadSettings } from '../common/settings.js';
import { fillShadow, loadStyles } from '../common/styles.js';
import { say } from '../pages/controls.js';
import { SIGNALS, verdictsOf } from '../signals/index.js';
import { tidy } from '../sites/text.js';
import { openingOf } from './opening.js';

const status = byId('status', HTMLElement);
const card = el('div', { 'data-baitlens-card': '', 'data-theme': 'system' });

/** @param {string} text */
function refuse(text) {
  say(status, 'caution', text);
  byId('settings', HTMLElement).hidden = false;
}

/** @param {Check} check */
function showCard(check) {
  /** @type {CardActions} A selection has no source, no link and no page to scroll. */
  const actions = {
    async correct(signal, label) {
      const answer = check.result?.[signal];
      if (answer && (await ask('correct', { signal, fields: check.item.fields, label })))
        answer.correction = label;
      showCard(check);
      card.querySelector(`[data-signal="${signal}"]`)?.querySelector('button')?.focus();
    },
    mute() {},
    checkArticle() {},
    canShowPassage: () => false,
    showPassage() {},
  };
  card.replaceChildren(...cardContent(check, actions));
}

/** @param {string} text */
async function judge(text) {
  const { serverUrl, signalsOff } = await loadSettings();
  const opening = openingOf(text);
  const isCut = opening !== text;
  const body = isCut && !signalsOff.includes('manipulation') ? text : undefined;
  const fields = withinLimits({ site: 'news', title: opening, body });
  const title = Object.assign(byId('text', HTMLElement), { textContent: opening, hidden: false });
  Object.assign(byId('cut', HTMLElement), {
    textContent: t(body ? 'selection_split' : 'selection_cut'),
    hidden: !isCut,
  });
  say(status, 'neutral', t('selection_waiting'));
  // A passage's first sentence is no headline for the rest to back.
  const signals = SIGNALS.map(({ name }) => name).filter((name) => name !== 'mismatch');
  const [reply] = await Promise.all([
    ask('check', { request: { items: [fields], signals, explain: true } }),
    loadStyles('card'),
  ]);
  if (reply?.fault) return refuse(describeFault(reply, serverUrl));
  /** @type {Check} */
  const check = {
    item: { id: '', title, fields, isSelection: true },
    result: reply?.results[0],
    body: 'done',
    explain: 'done',
  };
  if (verdictsOf(check).length === 0) return refuse(t('page_no_signal'));
  say(status, 'neutral', '');
  showCard(check);
  fillShadow(byId('verdict', HTMLElement), 'card', card);
}

translatePage();
addEventListener('keydown', (event) => event.key === 'Escape' && close());
const key = location.hash.slice(1);
const stored = /** @type {Record<string, {text?: string, isPrivate?: boolean}>} */ (
  await chrome.storage.session.get(key)
);
await chrome.storage.session.remove(key);
const text = tidy(stored[key]?.text);
if (stored[key]?.isPrivate) refuse(t('page_private_window'));
else if (text) await judge(text);
else say(status, 'neutral', t('selection_none'));
