/** @import { Fault, FaultKind } from './types.js' */
import { isThisComputer } from './hosts.js';
import { t } from './i18n.js';

/** What the connection test tries, in order. */
export const STEPS = /** @type {const} */ (['permission', 'network', 'host', 'version', 'token']);

/** @type {Record<FaultKind, typeof STEPS[number]>} */
export const FAILED_STEP = {
  permission: 'permission',
  network: 'network',
  timeout: 'network',
  not_baitlens: 'network',
  refused: 'network',
  busy: 'network',
  host: 'host',
  server_old: 'version',
  server_new: 'version',
  token_required: 'token',
  token_invalid: 'token',
};

/**
 * Says what went wrong with the server and what to do about it.
 * @param {Fault} fault
 * @param {string} serverUrl
 */
export function describeFault({ fault, status, detail }, serverUrl) {
  const kind = fault === 'network' && !isThisComputer(new URL(serverUrl).hostname) ? 'network_remote' : fault;
  return t(`fault_${kind}`, serverUrl, detail ?? `HTTP ${status}`);
}

/**
 * The command that mends a fault, where one does.
 * @param {Fault} fault
 * @param {string} serverUrl
 */
export function commandFor({ fault }, serverUrl) {
  const { hostname, port } = new URL(serverUrl);
  if (FAILED_STEP[fault] === 'token') return `baitlens token create browser --url ${serverUrl}`;
  if (fault === 'host') return `export BAITLENS_ALLOWED_HOSTS=${hostname.replace(/[[\]]/g, '')}`;
  if (fault !== 'network' || !isThisComputer(hostname)) return undefined;
  return port && port !== '8737' ? `baitlens serve --port ${port}` : 'baitlens serve';
}
