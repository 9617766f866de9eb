import { patternCovers } from './hosts.js';

/** The manifest's one content script. */
export function contentScript() {
  const { js = [], matches = [] } = chrome.runtime.getManifest().content_scripts?.[0] ?? {};
  return { js, matches };
}

/**
 * Whether the content script may run on a host: it is in the manifest, or the user granted it.
 * @param {string} hostname
 */
export async function hasAccess(hostname) {
  const { origins = [] } = await chrome.permissions.getAll();
  return [...contentScript().matches, ...origins].some((pattern) => patternCovers(pattern, hostname));
}

/**
 * Starts the content script in a tab that is already open. A second start does nothing.
 * @param {number} tabId
 */
export async function inject(tabId) {
  try {
    await chrome.scripting.executeScript({ target: { tabId }, files: contentScript().js });
  } catch {
    // The tab has closed, or shows a page that the extension may not touch.
  }
}
