/** @import { CheckRequest, Fault, Result } from '../common/types.js' */
import { serverPattern } from '../common/hosts.js';

// Chrome stops a worker whose request takes 30 seconds.
const CHECK_TIMEOUT_MS = 28_000;
const HEALTH_TIMEOUT_MS = 8_000;

/**
 * @param {string} serverUrl
 * @param {string} path
 * @param {RequestInit} init
 * @returns {Promise<{reply: any} | Fault>}
 */
async function call(serverUrl, path, init) {
  if (!(await chrome.permissions.contains({ origins: [serverPattern(serverUrl)] }))) {
    return { fault: 'permission' };
  }
  try {
    // A redirect would carry the titles to an address that the user never chose.
    const response = await fetch(serverUrl + path, {
      ...init,
      credentials: 'omit',
      redirect: 'error',
      cache: 'no-store',
    });
    const reply = await response.json().catch((error) => {
      if (error.name !== 'SyntaxError') throw error;
    });
    if (response.ok) return { reply };
    if (response.status === 404) return { fault: 'not_baitlens' };
    return { fault: 'refused', status: response.status, detail: reply?.error?.message };
  } catch {
    return { fault: init.signal?.aborted ? 'timeout' : 'network' };
  }
}

/**
 * @param {string} serverUrl
 * @param {CheckRequest} request
 * @returns {Promise<{results: Result[]} | Fault>}
 */
export async function check(serverUrl, request) {
  const outcome = await call(serverUrl, '/v1/check', {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(request),
    signal: AbortSignal.timeout(CHECK_TIMEOUT_MS),
  });
  if ('fault' in outcome) return outcome;
  const results = outcome.reply?.results;
  const isComplete =
    Array.isArray(results) && results.length === request.items.length && results.every(Boolean);
  return isComplete ? { results } : { fault: 'not_baitlens' };
}

/**
 * @param {string} serverUrl
 * @returns {Promise<{version: string} | Fault>}
 */
export async function health(serverUrl) {
  const outcome = await call(serverUrl, '/healthz', { signal: AbortSignal.timeout(HEALTH_TIMEOUT_MS) });
  if ('fault' in outcome) return outcome;
  return outcome.reply?.service === 'baitlens'
    ? { version: outcome.reply.version }
    : { fault: 'not_baitlens' };
}
