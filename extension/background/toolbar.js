import { describeFault } from '../common/faults.js';
import { t } from '../common/i18n.js';

/**
 * Marks the toolbar button while the server is out of reach, as the page itself shows nothing.
 * @param {import('../common/types.js').Fault | null} fault
 * @param {string} serverUrl
 */
export async function showServerState(fault, serverUrl) {
  const title = fault ? `${t('name')}: ${describeFault(fault, serverUrl)}` : t('name');
  await Promise.all([
    chrome.action.setBadgeBackgroundColor({ color: '#b3261e' }),
    chrome.action.setBadgeText({ text: fault ? '!' : '' }),
    chrome.action.setTitle({ title }),
  ]);
}
