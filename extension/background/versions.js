/** Raise it when the extension comes to need something that older servers lack. */
const OLDEST_SERVER = '0.1.0';

/**
 * A server only adds to its API within one major version.
 * @param {string} server
 * @param {string} extension
 * @returns {'server_old' | 'server_new' | undefined}
 */
export function versionFault(server, extension) {
  const isOld = !/^\d/.test(server) || server.localeCompare(OLDEST_SERVER, 'en', { numeric: true }) < 0;
  if (isOld) return 'server_old';
  return parseInt(server) > parseInt(extension) ? 'server_new' : undefined;
}
