import { webUrl } from '../../common/hosts.js';
import { tidy } from '../text.js';

const ARTICLE_TYPE = /(Article|BlogPosting)$/;
const firstPath = location.pathname;

/** @type {WeakMap<Element, {source: string, things: Record<string, any>[]}>} */
const parsed = new WeakMap();

/** @param {string} name */
export function meta(name) {
  return tidy(
    document.querySelector(`meta[property="${name}" i], meta[name="${name}" i]`)?.getAttribute('content'),
  );
}

/**
 * What a JSON-LD value says the page is. The stories that a front page lists lie deeper.
 * @param {any} value
 * @returns {Record<string, any>[]}
 */
function topLevelThings(value) {
  if (Array.isArray(value)) return value.flatMap(topLevelThings);
  if (!value || typeof value !== 'object') return [];
  return [value, ...topLevelThings(value['@graph']), ...topLevelThings(value.mainEntity)];
}

/** @param {string} source */
function jsonIn(source) {
  try {
    return JSON.parse(source);
  } catch {
    return undefined;
  }
}

/** @param {Element} script */
function thingsIn(script) {
  const source = script.textContent ?? '';
  const known = parsed.get(script);
  if (known?.source === source) return known.things;
  // Publishers often leave raw line breaks inside strings.
  const things = topLevelThings(jsonIn(source) ?? jsonIn(source.replace(/[\n\r\t]/g, ' ')));
  parsed.set(script, { source, things });
  return things;
}

/** @param {RegExp} type */
export function declaredThings(type) {
  return [...document.querySelectorAll('script[type="application/ld+json"]')]
    .flatMap(thingsIn)
    .filter((thing) => [thing['@type']].flat().some((name) => type.test(String(name))));
}

/** After in-page navigation the head may still describe the page before. */
function isStale() {
  if (location.pathname === firstPath) return false;
  const addresses = [document.querySelector('link[rel="canonical"]')?.getAttribute('href'), meta('og:url')];
  const paths = addresses.flatMap((address) => webUrl(address, location.href)?.pathname ?? []);
  return paths.length > 0 && !paths.includes(location.pathname);
}

/** @returns {{titles: string[], isLiveBlog: boolean} | null} Null unless the page calls itself an article. */
export function declaredArticle() {
  // Some sites put `og:type` "article" on every page, their front page included.
  if ((location.pathname === '/' && !/\d/.test(location.search)) || isStale()) return null;
  const articles = declaredThings(ARTICLE_TYPE);
  const microdata = document.querySelector(
    '[itemtype$="Article"]:has(h1), [itemtype$="BlogPosting"]:has(h1)',
  );
  if (articles.length === 0 && !microdata && !/^(news)?article$/i.test(meta('og:type'))) return null;
  return {
    titles: [
      ...articles.slice(0, 3).map((article) => String(article.headline ?? '')),
      meta('og:title'),
      document.title,
    ].filter(Boolean),
    isLiveBlog:
      declaredThings(/LiveBlogPosting$/).length > 0 ||
      Boolean(microdata?.matches('[itemtype$="LiveBlogPosting"]')),
  };
}
