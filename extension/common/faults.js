import { t } from './i18n.js';

/**
 * Says what went wrong with the server and what to do about it.
 * @param {import('./types.js').Fault} fault
 * @param {string} serverUrl
 */
export function describeFault({ fault, status, detail }, serverUrl) {
  return t(`fault_${fault}`, serverUrl, detail ?? `HTTP ${status}`);
}
