import { adapterFor } from '../sites/index.js';
import { ask, isOrphaned } from './background.js';
import { checkPage } from './page.js';
import { loadStyles } from './styles.js';

const NEW_COPY_EVENT = 'baitlens-started';

/** @type {{stop: AbortController, page: ReturnType<typeof checkPage>} | undefined} */
let running;

function stop() {
  running?.stop.abort();
  running = undefined;
}

/** Starts or stops, as the settings say for this site and window. */
async function follow() {
  const isOn = await ask({ type: 'is-on' });
  if (!isOn) return stop();
  await loadStyles();
  if (running) return running.page.retryNow();
  const controller = new AbortController();
  running = { stop: controller, page: checkPage(adapterFor(location.hostname), controller.signal) };
}

// After an update the old copy of this script lives on, cut off from the extension.
document.dispatchEvent(new Event(NEW_COPY_EVENT));
for (const event of [NEW_COPY_EVENT, 'visibilitychange']) {
  document.addEventListener(event, () => isOrphaned() && stop());
}
// A page restored by the back button has missed any change of settings.
addEventListener('pageshow', (event) => event.persisted && follow());

chrome.runtime.onMessage.addListener((message, _sender, respond) => {
  if (message.type === 'settings-changed') follow();
  if (message.type === 'summary') respond(running?.page.summary() ?? null);
});

if (document.body) follow();
