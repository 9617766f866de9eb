/** @import { AccountPost, BotResult, CheckRequest, Fault, FaultKind, Result } from '../common/types.js' */
import { serverPattern } from '../common/hosts.js';
import { restAfter } from './retry-after.js';
import { tokenFor } from './tokens.js';
import { versionFault } from './versions.js';

// Chrome stops a worker whose request takes 30 seconds.
const CHECK_TIMEOUT_MS = 28_000;
const HEALTH_TIMEOUT_MS = 8_000;
const BUSY_STATUSES = [429, 503];

/** @type {Map<string, FaultKind>} By the server's error code. */
const FAULTS = new Map([
  ['host_not_allowed', 'host'],
  ['token_required', 'token_required'],
  ['token_invalid', 'token_invalid'],
]);

/** @type {Map<string, number>} Until when a busy server wants no request, from any tab. */
const restsUntil = new Map();

/**
 * @param {Response} response
 * @param {any} error What a Baitlens server says with a refusal.
 * @returns {Fault}
 */
function faultOf({ status, headers }, error) {
  if (BUSY_STATUSES.includes(status))
    return { fault: 'busy', retryAfterMs: restAfter(headers.get('Retry-After'), Date.now()) };
  if (status === 404) return { fault: 'not_baitlens' };
  const detail = typeof error?.message === 'string' ? error.message : undefined;
  return { fault: FAULTS.get(error?.code) ?? 'refused', status, code: error?.code, detail };
}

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
    // A redirect would carry the titles and the token to an address that the user never chose.
    const response = await fetch(serverUrl + path, {
      ...init,
      credentials: 'omit',
      redirect: 'error',
      cache: 'no-store',
    });
    const reply = await response.json().catch((error) => {
      if (error.name !== 'SyntaxError') throw error;
    });
    return response.ok ? { reply } : faultOf(response, reply?.error);
  } catch {
    return { fault: init.signal?.aborted ? 'timeout' : 'network' };
  }
}

/**
 * Sends JSON with the server's token, unless the server has asked for a rest.
 * @param {string} serverUrl
 * @param {string} path
 * @param {object} request
 * @returns {Promise<{reply: any} | Fault>}
 */
async function post(serverUrl, path, request) {
  const token = await tokenFor(serverUrl);
  const retryAfterMs = (restsUntil.get(serverUrl) ?? 0) - Date.now();
  if (retryAfterMs > 0) return { fault: 'busy', retryAfterMs };
  const outcome = await call(serverUrl, path, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', ...(token && { Authorization: `Bearer ${token}` }) },
    body: JSON.stringify(request),
    signal: AbortSignal.timeout(CHECK_TIMEOUT_MS),
  });
  if ('fault' in outcome && outcome.retryAfterMs)
    restsUntil.set(serverUrl, Date.now() + outcome.retryAfterMs);
  return outcome;
}

/**
 * @param {string} serverUrl
 * @param {CheckRequest} request
 * @returns {Promise<{results: Result[]} | Fault>}
 */
export async function check(serverUrl, request) {
  const outcome = await post(serverUrl, '/v1/check', request);
  if ('fault' in outcome) return outcome;
  const results = outcome.reply?.results;
  const isComplete =
    Array.isArray(results) && results.length === request.items.length && results.every(Boolean);
  return isComplete ? { results } : { fault: 'not_baitlens' };
}

/**
 * @param {string} serverUrl
 * @param {AccountPost[]} posts
 * @returns {Promise<{bot: BotResult} | Fault>}
 */
export async function checkAccount(serverUrl, posts) {
  const outcome = await post(serverUrl, '/v1/accounts', { accounts: [{ platform: 'reddit', posts }] });
  if ('fault' in outcome) return outcome;
  const { bot, error } = outcome.reply?.results?.[0] ?? {};
  if (bot) return { bot };
  return error ? { fault: 'refused', detail: error.message } : { fault: 'not_baitlens' };
}

/**
 * Goes the whole way of a title, and stops at the first step that fails.
 * @param {string} serverUrl
 * @returns {Promise<{version: string} | Fault>}
 */
export async function testConnection(serverUrl) {
  const health = await call(serverUrl, '/healthz', { signal: AbortSignal.timeout(HEALTH_TIMEOUT_MS) });
  if ('fault' in health) return health;
  if (health.reply?.service !== 'baitlens') return { fault: 'not_baitlens' };
  const version = String(health.reply.version);
  const fault = versionFault(version, chrome.runtime.getManifest().version);
  if (fault) return { fault, detail: version };
  const trial = await check(serverUrl, { items: [{ site: 'news', title: 'Connection test' }] });
  return 'fault' in trial ? trial : { version };
}
