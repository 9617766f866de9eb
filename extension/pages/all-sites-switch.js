import { ALL_SITES } from '../common/hosts.js';

/**
 * Ties a switch to the permission for every site.
 * @param {HTMLInputElement} input
 */
export async function bindAllSitesSwitch(input) {
  const permission = { origins: [ALL_SITES] };
  input.addEventListener('change', async () => {
    // The request must be the first thing that the click does, or Firefox refuses it.
    await (
      input.checked ? chrome.permissions.request(permission) : chrome.permissions.remove(permission)
    ).catch(() => {});
    input.checked = await chrome.permissions.contains(permission);
  });
  input.checked = await chrome.permissions.contains(permission);
}
