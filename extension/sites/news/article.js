/** @import { Item } from '../../common/types.js' */
import { outletAt } from '../../common/sources.js';
import { isShown, textOf, wordCount } from '../text.js';
import { findBody } from './body.js';
import { declaredArticle } from './metadata.js';
import { titleRuns } from './title-text.js';

const OTHER_TITLE_ELEMENTS = 'h2, h3, [itemprop~="headline"], [class*="headline" i], [class*="title" i]';
// The body is read again when its box has grown by this much, as after "read more".
const REGROWTH = 1.2;

/** @type {{item: Item, root: Element, length: number} | undefined} */
let lastRead;

/** @param {string} text */
function letterTriples(text) {
  const letters = text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  return new Set(Array.from({ length: letters.length - 2 }, (_, start) => letters.slice(start, start + 3)));
}

/**
 * The Dice coefficient of letter triples, which works in any script.
 * @param {Set<string>} a
 * @param {Set<string>} b
 */
function likeness(a, b) {
  return (2 * [...a].filter((triple) => b.has(triple)).length) / (a.size + b.size || 1);
}

/**
 * The headline as the reader sees it. The first `h1` may be the site's name or a banner.
 * @param {string[]} declaredTitles
 */
function findHeadline(declaredTitles) {
  const declared = declaredTitles.map(letterTriples);
  /** @param {string} selector */
  const best = (selector) =>
    [...document.querySelectorAll(selector)]
      .map((element) => ({ element, text: textOf(element) }))
      .filter(({ element, text }) => text.length < 400 && wordCount(text) >= 2 && isShown(element))
      .map(({ element, text }) => {
        const triples = letterTriples(text);
        return {
          element,
          words: wordCount(text),
          score: Math.max(0, ...declared.map((title) => likeness(triples, title))),
        };
      })
      .sort((a, b) => b.score - a.score)[0];
  const h1 = best('h1');
  if (h1?.score >= 0.4) return h1.element;
  const other = best(OTHER_TITLE_ELEMENTS);
  if (other?.score >= 0.7) return other.element;
  return h1?.words >= 4 ? h1.element : undefined;
}

/** @returns {Item | null} */
export function readArticle() {
  const declared = declaredArticle();
  const headline = declared && findHeadline(declared.titles);
  if (!headline) return null;
  const title = titleRuns(headline).sort((a, b) => b.text.length - a.text.length)[0]?.text;
  if (!title) return null;

  if (lastRead?.item.title === headline && lastRead.item.fields.title === title) {
    const { item, root, length } = lastRead;
    if (item.bodyNodes?.[0].isConnected && textOf(root).length < length * REGROWTH) return item;
  }
  const body = findBody(headline);
  // A section's front page that calls itself an article has a name for a headline, and no body.
  if (!body && wordCount(title) < 5) return null;
  /** @type {Item} */
  const item = {
    id: 'article',
    title: headline,
    source: outletAt(location.hostname),
    bodyNodes: body?.nodes,
    fields: {
      site: 'news',
      title,
      body: body?.text,
      page_kind: declared.isLiveBlog ? 'live_blog' : undefined,
    },
  };
  lastRead = body && { item, root: body.root, length: textOf(body.root).length };
  return item;
}
