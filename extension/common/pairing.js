import { webUrl } from './hosts.js';

// An address is quoted in commands to copy, so it may hold nothing that a shell would act on.
const PLAIN_ADDRESS = /^[\w.:/[\]%~-]+$/;
const TOKEN = /^[\w.~-]+$/;

/**
 * Reads a server's address as a person would type it, or the line that `baitlens token create` prints.
 * @param {string} typed
 * @returns {{serverUrl: string, token?: string} | null}
 */
export function parsePairing(typed) {
  const text = typed.trim();
  // A token on its own would be taken for a host name, and looked up.
  if (/\s|^bl_/.test(text)) return null;
  const url = webUrl(text.includes('://') ? text : `http://${text}`);
  if (!url || url.username || url.password) return null;
  const serverUrl = url.origin + url.pathname.replace(/\/+$/, '');
  const token = new URLSearchParams(url.hash.slice(1)).get('token');
  if (!PLAIN_ADDRESS.test(serverUrl)) return null;
  if (token === null) return { serverUrl };
  return TOKEN.test(token) ? { serverUrl, token } : null;
}
