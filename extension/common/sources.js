/** @import { Source } from './types.js' */

const KINDS = ['channel', 'subreddit', 'outlet'];

/**
 * What a source is known by, however a page spells its name.
 * @param {Source} source
 */
export function sourceKey({ kind, name }) {
  return `${kind}:${name
    .normalize('NFKC')
    .replace(/[‘’ʼ`]/g, "'")
    .toLowerCase()}`;
}

/**
 * @param {any} value
 * @returns {value is Source}
 */
export function isSource(value) {
  return KINDS.includes(value?.kind) && typeof value.name === 'string' && value.name !== '';
}

// Under these, each name belongs to someone else. It covers the usual cases of the Public Suffix List.
const SHARED_SUFFIX =
  /(?:(?:com?|org?|net?|go[vb]?|gouv|edu?|ac|gr|lg|web|ltd|info)\.[a-z]{2}|(?:substack|blogspot|wordpress|medium|tumblr|beehiiv|go|indiatimes)\.com|(?:github|ghost)\.io|(?:vercel|netlify)\.app|pages\.dev)/;
const REGISTRABLE = new RegExp(`[^.]+\\.(?:${SHARED_SUFFIX.source}|[^.]+)$`);

/**
 * Names an outlet by its registrable domain, so that `www1.` and `amp.` are the same outlet.
 * @param {string} hostname
 * @returns {Source}
 */
export function outletAt(hostname) {
  const host = hostname.replace(/\.$/, '');
  const domain = /\.\d+$/.test(host) ? host : (REGISTRABLE.exec(host)?.[0] ?? host);
  // In "www.gov.uk" the suffix is the outlet.
  return { kind: 'outlet', name: domain.replace(/^www\d*\.(?=.+\.)/, '') };
}
