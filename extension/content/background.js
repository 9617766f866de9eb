/** Whether the extension was updated or removed after this script started. */
export function isOrphaned() {
  return !chrome.runtime?.id;
}

/**
 * Asks the background script, which alone can reach the server and the settings.
 * @param {{type: string, request?: import('../common/types.js').CheckRequest}} message
 * @returns {Promise<any>} Undefined when it cannot be reached.
 */
export async function ask(message) {
  try {
    return await chrome.runtime.sendMessage(message);
  } catch {
    return undefined;
  }
}
