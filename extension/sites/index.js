import { googleNews } from './google-news.js';
import { hackerNews } from './hacker-news.js';
import { news } from './news/index.js';
import { reddit } from './reddit.js';
import { youtube } from './youtube.js';

const ADAPTERS = [youtube, reddit, hackerNews, googleNews];

/** @param {string} host */
export function adapterFor(host) {
  return ADAPTERS.find((adapter) => adapter.handles(host)) ?? news;
}
