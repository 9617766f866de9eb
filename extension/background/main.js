import { notifyTabs, startInOpenTabs, syncGrantedSites } from './granted-sites.js';
import { handle } from './handlers.js';
import { addSelectionMenu, checkSelection } from './selection-menu.js';

async function accessChanged() {
  await syncGrantedSites();
  await Promise.all([startInOpenTabs(), notifyTabs()]);
}

function start() {
  addSelectionMenu();
  accessChanged();
}

chrome.runtime.onMessage.addListener((message, sender, respond) => {
  handle(message, sender).then(respond, (error) => {
    console.error(error);
    respond(null);
  });
  return true;
});

chrome.runtime.onInstalled.addListener(({ reason }) => {
  start();
  if (reason === 'install')
    chrome.tabs.create({ url: chrome.runtime.getURL('extension/welcome/welcome.html') });
});
chrome.runtime.onStartup.addListener(start);
chrome.permissions.onAdded.addListener(accessChanged);
chrome.permissions.onRemoved.addListener(accessChanged);
chrome.storage.local.onChanged.addListener(notifyTabs);
chrome.contextMenus.onClicked.addListener(checkSelection);
