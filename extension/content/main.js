/** @import { Preferences } from '../common/types.js' */
import { ask, isOrphaned } from '../common/messages.js';
import { loadStyles } from '../common/styles.js';
import { adapterFor } from '../sites/index.js';

const NEW_COPY_EVENT = 'baitlens-started';

/** @type {{stop: AbortController, judging: string, page: ReturnType<typeof import('./page.js').checkPage>} | undefined} */
let running;
let latestAsk = 0;

function stop() {
  running?.stop.abort();
  running = undefined;
}

/** Starts, adjusts or stops, as the settings say for this site and window. */
async function follow() {
  const thisAsk = ++latestAsk;
  // Side by side, as waking the background takes about as long as loading the modules.
  const [preferences, { checkPage }, adapter] = await Promise.all([
    /** @type {Promise<Preferences | null | undefined>} */ (ask('preferences')),
    import('./page.js'),
    adapterFor(location.hostname),
    loadStyles('chip'),
  ]);
  if (thisAsk !== latestAsk) return;
  if (running && running.judging === preferences?.judging) return running.page.follow(preferences);
  stop();
  if (!preferences) return;
  const controller = new AbortController();
  const page = checkPage(adapter, preferences, controller.signal);
  running = { stop: controller, judging: preferences.judging, page };
}

/** After an update Chrome leaves the old copy of this script running, and Firefox leaves its work. */
function clearOldCopy() {
  document.dispatchEvent(new Event(NEW_COPY_EVENT));
  for (const left of document.querySelectorAll(
    '[data-baitlens], [data-baitlens-part], [data-baitlens-bait]',
  )) {
    if (left.hasAttribute('data-baitlens-bait')) left.removeAttribute('data-baitlens-bait');
    else left.remove();
  }
}

clearOldCopy();
for (const event of [NEW_COPY_EVENT, 'visibilitychange', 'click']) {
  document.addEventListener(event, () => isOrphaned() && stop());
}
// A page restored by the back button has missed any change of settings.
addEventListener('pageshow', (event) => event.persisted && follow());

chrome.runtime.onMessage.addListener((message, _sender, respond) => {
  if (message.type === 'settings-changed') follow();
  if (message.type === 'reveal') running?.page.reveal(message.isRevealed);
  if (message.type === 'summary') respond(running?.page.summary() ?? null);
});

if (document.body) follow();
