/** @import { Run } from '../text.js' */
import { isBlockTag, isShown, joinRuns, textOf, textRuns, wordCount } from '../text.js';
import { isAd, isAdLabel, isMenu, nameOf } from './regions.js';

const NEVER_BODY =
  'aside, footer, figure, figcaption, [role="complementary"], [role="textbox"], [itemprop~="comment"]';
const COMMENTS_NAME = /(^| )(comments|comment (list|body|section|thread)|commentlist|disqus)( |$)/;
const FURNITURE_NAME =
  /(^| )(related|recommended|recirc\w*|newsletter|promo|share|sharing|social|byline|bio|caption|credit|tags|sidebar|most (read|popular)|trending|read more|signup|copyright|disclaimer)( |$)/;
const WORDS_IN_PROSE = 12;
const WORDS_IN_A_BODY = 30;

/** @param {Run} run */
function isMostlyLinks({ nodes }) {
  const length = (/** @type {Text[]} */ some) => some.reduce((sum, node) => sum + node.data.trim().length, 0);
  return length(nodes.filter((node) => node.parentElement?.closest('a[href]'))) > 0.7 * length(nodes);
}

/**
 * Whether a hidden element is the rest of the article, folded away behind "read more". Judged
 * without it, a sound headline would seem to lack support.
 * @param {Element} element
 */
function isFoldedText(element) {
  return (
    [...element.children].filter(
      (child) => child.localName === 'p' && wordCount(textOf(child)) >= WORDS_IN_PROSE,
    ).length >= 2
  );
}

/**
 * Whether a run is a date, a button's caption or the like.
 * @param {Run} run
 */
function isLabel({ element, text }) {
  return isAdLabel(text) || (element.localName === 'div' && wordCount(text) < 6 && !/[.!?。"”]$/.test(text));
}

/**
 * The page's text that could be part of the article.
 * @param {Element} headline
 */
function candidateRuns(headline) {
  const story = headline.closest('article, main');
  /** @type {Element | undefined} */
  let folded;
  /** @param {Element} element */
  const skips = (element) => {
    if (element === headline) return true;
    if (!folded?.contains(element) && !isShown(element)) {
      if (!story?.contains(element) || !isFoldedText(element)) return true;
      folded = element;
    }
    if (element.contains(headline)) return false;
    if (element.matches(NEVER_BODY) || isAd(element) || isMenu(element)) return true;
    const name = nameOf(element);
    if (COMMENTS_NAME.test(name)) return true;
    // Many paragraphs under such a name are the body in a wrapper, such as "content-with-sidebar".
    return isBlockTag(element) && FURNITURE_NAME.test(name) && element.getElementsByTagName('p').length < 6;
  };
  return textRuns(document.body, { skips }).filter((run) => !isMostlyLinks(run) && !isLabel(run));
}

/**
 * Paragraphs of one body share their markup, even when ads split them over several boxes.
 * @param {Element} element
 */
function markupOf(element) {
  return [element, element.parentElement]
    .map((part) => `${part?.localName}.${part?.classList[0] ?? ''}`)
    .join(' ');
}

/**
 * The box that holds the article's paragraphs: those of the kind with the most prose.
 * @param {Run[]} runs
 * @param {Element} headline
 */
function bodyRoot(runs, headline) {
  const ownArticle = headline.closest('article');
  /** @type {Map<string, {weight: number, elements: Element[]}>} */
  const kinds = new Map();
  for (const { element, text, nodes } of runs) {
    const words = wordCount(text);
    if (
      words < WORDS_IN_PROSE ||
      !(headline.compareDocumentPosition(nodes[0]) & Node.DOCUMENT_POSITION_FOLLOWING)
    )
      continue;
    // Another `article` beside the headline's is a teaser, or the next story of an endless page.
    if (
      ownArticle &&
      !ownArticle.contains(element) &&
      element.closest('article')?.querySelector('h1, h2, h3')
    )
      continue;
    const kind = kinds.get(markupOf(element)) ?? { weight: 0, elements: [] };
    kinds.set(markupOf(element), kind);
    const isMarked = element.closest('[itemprop~="articleBody"]') || ownArticle?.contains(element);
    kind.weight += words * (isMarked ? 3 : 1) * (element.localName === 'p' ? 1 : 0.6);
    kind.elements.push(element);
  }
  const elements = [...kinds.values()].sort((a, b) => b.weight - a.weight)[0]?.elements;
  if (!elements) return null;
  const inOwnArticle = elements.filter((element) => ownArticle?.contains(element));
  const paragraphs = inOwnArticle.length > 1 ? inOwnArticle : elements;
  let root = paragraphs[0].localName === 'p' ? paragraphs[0].parentElement : paragraphs[0];
  while (root && !root.contains(paragraphs[paragraphs.length - 1])) root = root.parentElement;
  return root;
}

/**
 * The article's whole text, in any language.
 * @param {Element} headline
 * @returns {{text: string, nodes: Text[], root: Element} | undefined}
 */
export function findBody(headline) {
  const runs = candidateRuns(headline);
  const root = bodyRoot(runs, headline);
  if (!root) return undefined;
  const isAfterHeadline = (/** @type {Run} */ run) =>
    headline.compareDocumentPosition(run.nodes[0]) & Node.DOCUMENT_POSITION_FOLLOWING;
  const body = joinRuns(runs.filter((run) => root.contains(run.nodes[0]) && isAfterHeadline(run)));
  return wordCount(body.text) >= WORDS_IN_A_BODY ? { ...body, root } : undefined;
}
