import { describeFault } from './faults.js';
import { t } from './i18n.js';
import { loadSettings } from './settings.js';

let latestTest = 0;

/**
 * Tests the connection and says in `element` how it went.
 * @param {HTMLElement} element
 */
export async function showServerStatus(element) {
  const test = ++latestTest;
  element.dataset.tone = 'neutral';
  element.textContent = t('server_testing');
  const { serverUrl } = await loadSettings();
  const outcome = await chrome.runtime.sendMessage({ type: 'health' });
  if (test !== latestTest) return;
  element.dataset.tone = outcome.fault ? 'flagged' : 'fine';
  element.textContent = outcome.fault
    ? describeFault(outcome, serverUrl)
    : t('server_connected', new URL(serverUrl).host, outcome.version);
}
