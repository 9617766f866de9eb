/** @import { Check } from '../common/types.js' */
/** @import { CardActions } from '../signals/index.js' */
import { cardContent } from '../card/content.js';
import { byId, el } from '../common/dom.js';
import { describeFault } from '../common/faults.js';
import { t, translatePage } from '../common/i18n.js';
import { ask } from '../common/messages.js';
import { loadSettings } from '../common/settings.js';
import { fillShadow, loadStyles } from '../common/styles.js';
import { say } from '../pages/controls.js';
import { verdictsOf } from '../signals/index.js';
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
  const fields = /** @type {const} */ ({ site: 'news', title: openingOf(text) });
  const title = Object.assign(byId('text', HTMLElement), { textContent: fields.title, hidden: false });
  byId('cut', HTMLElement).hidden = fields.title === text;
  say(status, 'neutral', t('selection_waiting'));
  const [reply] = await Promise.all([
    ask('check', { request: { items: [fields], explain: true } }),
    loadStyles('card'),
  ]);
  if (reply?.fault) return refuse(describeFault(reply, (await loadSettings()).serverUrl));
  /** @type {Check} */
  const check = { item: { id: '', title, fields }, result: reply?.results[0], explain: 'done' };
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
