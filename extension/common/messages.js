/** Whether the extension was updated or removed after this script started. */
export function isOrphaned() {
  return !chrome.runtime?.id;
}

/**
 * Asks the background script, which alone can reach the server, the token and the corrections.
 * @param {string} type A handler in `background/handlers.js`.
 * @param {object} [details]
 * @returns {Promise<any>} Undefined when it cannot be reached.
 */
export async function ask(type, details) {
  try {
    return await chrome.runtime.sendMessage({ type, ...details });
  } catch {
    return undefined;
  }
}
