/** @import { Adapter, Item } from '../common/types.js' */
import { isWithin, webUrl } from '../common/hosts.js';
import { parseCount, plainNumber } from './counts.js';
import { withFallback } from './fallback.js';
import { AUTHOR_LINKS, readAuthor } from './reddit-authors.js';
import { joinRuns, textOf, textRuns } from './text.js';

const PRIVATE_HOST = /^(chat|mod|ads|accounts)\./;
const PRIVATE_PATH = /^(\/r\/[^/]+)?\/(message|chat|mail|notifications|settings|prefs|submit|mod|room)(\/|$)/;
const ADS =
  'shreddit-ad-post, shreddit-comments-page-ad, shreddit-sidebar-ad, .promotedlink, [promoted], [data-promoted="true"]';
const OPENED_POST = 'shreddit-post[view-context="CommentsPage"]';
const POST_PATH = /^\/r\/[^/]+\/comments\/[^/]+(\/[^/]*)?\/?$/;
// Shorter than this, it is "view 12 comments" or "3 hours ago".
const SHORTEST_TITLE_WITH_FIGURES = 24;
const MEDIA_DOMAINS = [
  'reddit.com',
  'redd.it',
  'imgur.com',
  'youtube.com',
  'youtu.be',
  'redgifs.com',
  'giphy.com',
];

/**
 * @typedef {object} Post What each of Reddit's layouts gives of a post.
 * @property {Element | null} title
 * @property {string | null} [permalink]
 * @property {string | null} [link] Where a link post leads.
 * @property {string | null} [domain]
 * @property {number} [score]
 * @property {number} [createdMs]
 * @property {Element | null} [body]
 */

/**
 * @param {Element} post
 * @param {string} selector
 * @param {string} name
 */
const attributeIn = (post, selector, name) => post.querySelector(selector)?.getAttribute(name);

/** @param {string | null | undefined} timestamp With six decimals and an offset such as +0000. */
const parseTime = (timestamp) =>
  Date.parse((timestamp ?? '').replace(/\.\d+/, '').replace(/([+-]\d\d)(\d\d)$/, '$1:$2'));

/** @type {Record<string, (post: Element) => Post>} */
const LAYOUTS = {
  // Feeds and post pages
  'shreddit-post': (post) => ({
    title: post.querySelector('[slot="title"], [id^="post-title-"]'),
    permalink: post.getAttribute('permalink'),
    link: post.getAttribute('content-href'),
    domain: post.getAttribute('domain'),
    score: plainNumber(post.getAttribute('score')),
    createdMs: parseTime(post.getAttribute('created-timestamp')),
    body: post.querySelector('[slot="text-body"] .md') ?? post.querySelector('[slot="text-body"]'),
  }),
  // Search
  '[data-testid="search-post-unit"], [data-testid="search-crosspost-unit"], [data-testid="search-post-with-content-preview"]':
    (post) => ({
      title: post.querySelector('[data-testid="post-title-text"]'),
      permalink: attributeIn(post, 'a[data-testid^="post-title"]', 'href'),
      score: plainNumber(attributeIn(post, '[data-testid="search-counter-row"] faceplate-number', 'number')),
      createdMs: parseTime(attributeIn(post, 'faceplate-timeago', 'ts')),
    }),
  // Old Reddit's listings and post pages
  '.thing.link': (post) => ({
    title: post.querySelector('a.title'),
    permalink: post.getAttribute('data-permalink'),
    link: post.getAttribute('data-url'),
    domain: post.getAttribute('data-domain'),
    score: plainNumber(post.getAttribute('data-score')),
    createdMs: plainNumber(post.getAttribute('data-timestamp')),
    body: post.querySelector('.expando .usertext-body'),
  }),
  // Old Reddit's search
  '.search-result-link': (post) => ({
    title: post.querySelector('a.search-title'),
    permalink: attributeIn(post, 'a.search-comments', 'href'),
    link: attributeIn(post, 'a.search-link', 'href'),
    score: parseCount(textOf(post.querySelector('.search-score')), document.documentElement.lang),
    createdMs: parseTime(attributeIn(post, 'time', 'datetime')),
  }),
};

/** @param {string | null | undefined} permalink */
function community(permalink) {
  const subreddit = /\/r\/([^/]+)/.exec(permalink ?? '')?.[1];
  /** @type {Item['source']} */
  const source = subreddit ? { kind: 'subreddit', name: `r/${subreddit}` } : undefined;
  return { subreddit, source };
}

/**
 * @param {Element} element
 * @returns {Item | null}
 */
function read(element) {
  const layout = Object.entries(LAYOUTS).find(([selector]) => element.matches(selector))?.[1];
  if (!layout || element.closest(ADS)) return null;
  const { title, permalink, link, domain, score, createdMs, body } = layout(element);
  if (!title) return null;
  const target = webUrl(link, location.href);
  const isArticle = target && !MEDIA_DOMAINS.some((media) => isWithin(target.hostname, media));
  // A link post's own text is a comment on the article, not what its title should be judged by.
  const text = body && !isArticle ? joinRuns(textRuns(body)) : undefined;
  const { subreddit, source } = community(permalink);
  const wrapper = element.parentElement;
  return {
    id: permalink ?? '',
    title,
    frame: element,
    cells: wrapper?.matches('article') ? [wrapper] : undefined,
    source,
    isLead: element.matches('.single-page .thing'),
    count: score,
    postedMs: createdMs || undefined,
    articleUrl: isArticle ? target.href : undefined,
    bodyNodes: location.pathname.includes('/comments/') ? text?.nodes : undefined,
    fields: {
      site: 'reddit',
      title: textOf(title),
      body: text?.text || undefined,
      subreddit,
      domain: domain || undefined,
      is_self: domain ? domain.startsWith('self.') : undefined,
      created_utc: createdMs ? Math.floor(createdMs / 1000) : undefined,
    },
  };
}

/**
 * A post in markup not seen before is known by a link to it that is not its count of comments.
 * @param {Element} link
 * @param {string} title
 * @returns {Omit<Item, 'title'> | null}
 */
function readLink(link, title) {
  const path = webUrl(link.getAttribute('href'), location.href)?.pathname ?? '';
  if (!POST_PATH.test(path) || path === location.pathname || link.closest(`${ADS}, p`)) return null;
  if (title.length < SHORTEST_TITLE_WITH_FIGURES && /\d/.test(title)) return null;
  const { subreddit, source } = community(path);
  return { id: path, source, fields: { site: 'reddit', title, subreddit } };
}

function refusal() {
  return PRIVATE_HOST.test(location.hostname) || PRIVATE_PATH.test(location.pathname) ? 'private' : null;
}

/** @type {Adapter} */
const knownLayouts = {
  selector: `:is(${Object.keys(LAYOUTS).join()}):not(${OPENED_POST})`,
  read,
  readLead() {
    const post = location.pathname.includes('/comments/') ? document.querySelector(OPENED_POST) : null;
    return post && read(post);
  },
  refusal,
  authors: { selector: AUTHOR_LINKS, read: (link) => (link.closest(ADS) ? null : readAuthor(link)), refusal },
};

export const adapter = withFallback(knownLayouts, {
  known: Object.keys(LAYOUTS).join(),
  links: 'a[href*="/comments/"]',
  read: readLink,
});
