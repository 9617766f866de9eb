export const ALL_SITES = '*://*/*';

const PRIVATE_SUFFIX =
  /\.(localhost|local|localdomain|internal|intranet|lan|home|corp|private|home\.arpa|ts\.net)$/;

/**
 * Whether a host may belong to a home or office network. Any bare IP address counts, since no
 * publication goes by one.
 * @param {string} hostname
 */
export function isPrivateHost(hostname) {
  const host = hostname.replace(/\.$/, '');
  return !host.includes('.') || /^[\d.]+$/.test(host) || PRIVATE_SUFFIX.test(host);
}

/** @param {string} hostname */
export function isThisComputer(hostname) {
  return /^(127\.0\.0\.1|localhost|\[::1\])$/.test(hostname);
}

/**
 * @param {string} host
 * @param {string} domain
 */
export function isWithin(host, domain) {
  return host === domain || host.endsWith(`.${domain}`);
}

/**
 * The name under which a site is switched on and off.
 * @param {string} hostname
 */
export function siteName(hostname) {
  return hostname.replace(/^(www\d?|m|old|new|sh)\.(?=.+\.)/, '');
}

/**
 * Whether a match pattern takes in a host, whatever its scheme and path.
 * @param {string} pattern
 * @param {string} hostname
 */
export function patternCovers(pattern, hostname) {
  const host = pattern === '<all_urls>' ? '*' : pattern.split('/')[2];
  if (host === '*') return true;
  return host?.startsWith('*.') ? isWithin(hostname, host.slice(2)) : host === hostname;
}

/**
 * The permission needed to reach a server. It names no port, as Firefox would ignore it then.
 * @param {string} serverUrl
 */
export function serverPattern(serverUrl) {
  const { protocol, hostname } = new URL(serverUrl);
  return `${protocol}//${hostname}/*`;
}

/**
 * @param {string | null | undefined} address
 * @param {string} [base]
 * @returns {URL | null} Null unless it is an http or https address.
 */
export function webUrl(address, base) {
  if (!address) return null;
  try {
    const url = new URL(address, base);
    return /^https?:$/.test(url.protocol) ? url : null;
  } catch {
    return null;
  }
}
