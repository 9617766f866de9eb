/** @import { Item } from '../common/types.js' */
import { webUrl } from '../common/hosts.js';
import { outletAt } from '../common/sources.js';
import { withFallback } from './fallback.js';
import { textOf } from './text.js';

const HOST = 'news.ycombinator.com';
const TITLE = '.titleline > a';

/**
 * @param {Element} link
 * @param {string} title
 * @returns {Omit<Item, 'title'>}
 */
function story(link, title) {
  const url = webUrl(link.getAttribute('href'), location.href);
  const isOutside = url && url.hostname !== HOST;
  return {
    id: url?.href ?? '',
    articleUrl: isOutside ? url.href : undefined,
    source: isOutside ? outletAt(url.hostname) : undefined,
    fields: { site: 'news', title, domain: HOST },
  };
}

/**
 * @param {Element} row
 * @returns {Item | null}
 */
function read(row) {
  const title = row.querySelector(TITLE);
  const details = row.nextElementSibling;
  const score = details?.querySelector('.score');
  // A row without a score is a job ad.
  if (!title || !details || !score) return null;
  const spacer = details.nextElementSibling;
  const posted = details.querySelector('.age')?.getAttribute('title')?.slice(0, 19);
  return {
    ...story(title, textOf(title)),
    title,
    frame: row,
    cells: spacer?.matches('.spacer') ? [row, details, spacer] : [row, details],
    isLead: location.pathname === '/item',
    count: parseInt(textOf(score)),
    postedMs: Date.parse(`${posted}Z`) || undefined,
  };
}

export const adapter = withFallback(
  { selector: `tr.athing:has(${TITLE})`, read },
  {
    known: `tr.athing ${TITLE}`,
    links: 'a[href^="http"]:not([href*="ycombinator.com"])',
    read: story,
  },
);
