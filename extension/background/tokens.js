/** Tokens are filed by origin, so one can go nowhere but to the server that it came with. */
import { read, write } from './database.js';

/**
 * @param {string} serverUrl
 * @returns {Promise<string | undefined>}
 */
export async function tokenFor(serverUrl) {
  const [token] = await read('tokens', [new URL(serverUrl).origin]);
  return token;
}

/**
 * @param {string} serverUrl
 * @param {string | undefined} token Undefined forgets it.
 */
export function saveToken(serverUrl, token) {
  return write('tokens', new URL(serverUrl).origin, token);
}
