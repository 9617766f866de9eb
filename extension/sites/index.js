import { isWithin } from '../common/hosts.js';

/** @type {Record<string, () => Promise<{adapter: import('../common/types.js').Adapter}>>} A page loads one. */
const ADAPTERS = {
  'youtube.com': () => import('./youtube.js'),
  'reddit.com': () => import('./reddit.js'),
  'news.ycombinator.com': () => import('./hacker-news.js'),
  'news.google.com': () => import('./google-news.js'),
};

/** @param {string} host Any without an adapter of its own is a news site. */
export async function adapterFor(host) {
  const load = Object.entries(ADAPTERS).find(([domain]) => isWithin(host, domain))?.[1];
  return (await (load?.() ?? import('./news/index.js'))).adapter;
}
