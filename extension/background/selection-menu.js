import { t } from '../common/i18n.js';
import { loadSettings } from '../common/settings.js';

const WINDOW = { width: 440, height: 640 };

export async function addSelectionMenu() {
  await chrome.contextMenus.removeAll();
  chrome.contextMenus.create({ id: 'check-selection', title: t('menu_check'), contexts: ['selection'] });
}

/**
 * The verdict opens in a window of its own, which also works where no content script may run,
 * such as a PDF.
 * @param {chrome.contextMenus.OnClickData} click
 * @param {chrome.tabs.Tab} [tab]
 */
export async function checkSelection({ selectionText = '' }, tab) {
  const isAllowed = !tab?.incognito || (await loadSettings()).privateWindows;
  // In the window's address, the text would end up in the browser's history.
  const key = `selection-${crypto.randomUUID()}`;
  await chrome.storage.session.set({ [key]: isAllowed ? { text: selectionText } : { isPrivate: true } });
  const url = chrome.runtime.getURL(`extension/selection/selection.html#${key}`);
  await chrome.windows.create({ url, type: 'popup', ...WINDOW });
}
