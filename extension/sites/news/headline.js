/** @import { Item } from '../../common/types.js' */
/** @import { Run } from '../text.js' */
import { webUrl } from '../../common/hosts.js';
import { outletAt } from '../../common/sources.js';
import { isBlockTag, textOf, tidy, wordCount } from '../text.js';
import { cannotBeStory, looksLikeStory } from './addresses.js';
import { countPrices, hasAdLabel, isInAdOrMenu } from './regions.js';
import { bestRun, HEADINGS, prominence, styleOf } from './title-text.js';

const LONGEST_HEADLINE = 350;
const LONGEST_TEASER = 700;
const MOST_LINKS_IN_A_TEASER = 20;
const WORDS_IN_A_SUMMARY = 18;
const CALL_TO_ACTION =
  /^(sign (up|in)|subscribe|log in|register (for|now)|download (the|our)|get the .* (app|newsletter)|follow us|read (more|the full)|(see|view|show) (all|more)|more (from|on|in|stories)|click here|skip to|continue reading|learn more|shop now)\b/i;
const BYLINE = /^[Bb]y \p{Lu}\S+ \p{Lu}\S+($|,| and | for |( \p{Lu}\S*)+$)/u;

/** @param {Element} link */
const labelOf = (link) => tidy(link.getAttribute('aria-label') ?? link.getAttribute('title'));

/** @param {Element} link */
function targetOf(link) {
  return webUrl(link.getAttribute('href'), document.baseURI);
}

/** @param {URL | null} url */
const storyKey = (url) => (url ? url.hostname + url.pathname + (looksLikeStory(url) ? '' : url.search) : '');

/** @param {Element} link */
export function isPlausibleLink(link) {
  const text = textOf(link);
  return text ? text.length >= 6 : labelOf(link) !== '' || link.childElementCount === 0;
}

/**
 * The largest box around a link that holds no other story.
 * @param {Element} link
 * @param {string} story
 */
function frameOf(link, story) {
  /** @param {Element} other */
  const isAnotherStory = (other) => {
    const url = wordCount(textOf(other) || labelOf(other)) >= 5 ? targetOf(other) : null;
    return url !== null && storyKey(url) !== story && !cannotBeStory(url);
  };
  let frame = link;
  for (let depth = 0; depth < 6; depth++) {
    const parent = frame.parentElement;
    if (!parent || parent.matches('body, main') || parent.childElementCount > 12) break;
    if (parent.childElementCount > 1) {
      const others = [...parent.querySelectorAll('a[href]')].filter((other) => !frame.contains(other));
      if (
        others.length > MOST_LINKS_IN_A_TEASER ||
        others.some(isAnotherStory) ||
        textOf(parent).length > LONGEST_TEASER
      )
        break;
    }
    frame = parent;
    if (frame.matches('article, li')) break;
  }
  return frame;
}

/**
 * The headline under an empty link that is laid over a whole story.
 * @param {Element} link
 */
function runUnderOverlay(link) {
  const isLaidOver = getComputedStyle(link).position === 'absolute' && link instanceof HTMLElement;
  const covered = isLaidOver ? link.offsetParent : link.parentElement;
  if (!covered || (!isLaidOver && !labelOf(link)) || textOf(covered).length > 2 * LONGEST_TEASER)
    return undefined;
  const heading = covered.querySelector(HEADINGS);
  const run = (heading && wordCount(textOf(heading)) >= 4 && bestRun(heading)) || bestRun(covered);
  if (!run || run.nodes[0].parentElement?.closest('a[href]')) return undefined;
  // A link that a pseudo-element stretches is known by repeating the headline in its label.
  return isLaidOver || labelOf(link).includes(run.text) ? run : undefined;
}

/**
 * Whether a link is a few words of a sentence, or one of several on a line.
 * @param {Element} link
 */
function isInRunningText(link) {
  if (!getComputedStyle(link).display.startsWith('inline')) return false;
  let block = link.parentElement;
  while (block && !isBlockTag(block)) block = block.parentElement;
  if (!block || link.querySelector('div, p')) return false;
  const beside = (/** @type {Node} */ node) => [node.previousSibling, node.nextSibling];
  const wrapper =
    link.parentElement !== block && link.parentElement?.childNodes.length === 1 ? link.parentElement : link;
  const hasNeighbour = beside(wrapper).some(
    (node) => node && !(node instanceof Element) && /\p{L}{2}|,/u.test(node.textContent ?? ''),
  );
  return hasNeighbour && textOf(link).length < 0.8 * textOf(block).length;
}

/**
 * @param {Run} run
 * @param {Element} link
 * @param {URL} url
 */
function isHeadline(run, link, url) {
  const { text } = run;
  if (
    text.length > LONGEST_HEADLINE ||
    CALL_TO_ACTION.test(text) ||
    BYLINE.test(text) ||
    /^(https?:|www\.)/.test(text)
  )
    return false;
  const { isHeading, isNamedTitle, isBold, isSummary, size } = styleOf(run);
  const words = wordCount(text);
  const isStory = looksLikeStory(url);
  // Scores, dates and the weather are mostly figures.
  if (wordCount(text.replace(/[\d:°%-]+[A-Za-z]*/g, '')) < words / 2) return false;
  if (isHeading) return words >= (isStory ? 3 : 4);
  if (!isBold && !isNamedTitle && words >= WORDS_IN_A_SUMMARY && /[^.]\.$/.test(text)) return false;
  if (isSummary || words < (isStory && (isNamedTitle || isBold) ? 4 : 5)) return false;
  if (!isInRunningText(link)) return true;
  // A headline that runs on into its summary is set larger than the summary.
  const around = parseFloat(getComputedStyle(link.parentElement?.closest('div, p, li, td') ?? link).fontSize);
  return isBold && size > around;
}

/**
 * Whether another link in the box is the story's headline, and this one its summary or picture.
 * @param {Run} run
 * @param {Element} link
 * @param {Element} frame
 */
function isOutranked(run, link, frame) {
  const story = storyKey(targetOf(link));
  // A summary's box may end short of its headline, at a link to a related story.
  const wider = link.closest(HEADINGS) || link.querySelector(HEADINGS) ? null : frame.parentElement;
  const links = wider && wider.getElementsByTagName('a').length <= MOST_LINKS_IN_A_TEASER ? wider : frame;
  return [...links.querySelectorAll('a[href]')].some((other) => {
    const rival = other !== link && storyKey(targetOf(other)) === story && bestRun(other);
    if (!rival || wordCount(rival.text) < 3 || CALL_TO_ACTION.test(rival.text)) return false;
    const lead = prominence(rival) - prominence(run);
    return (
      lead > 0 ||
      (lead === 0 && Boolean(other.compareDocumentPosition(link) & Node.DOCUMENT_POSITION_FOLLOWING))
    );
  });
}

/**
 * @param {Element} link
 * @returns {Item | null}
 */
export function readHeadline(link) {
  const url = targetOf(link);
  const story = storyKey(url);
  if (!url || cannotBeStory(url) || story === storyKey(new URL(location.href))) return null;
  if (link.matches('[rel~="author"], [rel~="tag"], [download]') || isInAdOrMenu(link)) return null;
  const ownRun = bestRun(link);
  const run = ownRun ?? runUnderOverlay(link);
  if (!run || !isHeadline(run, link, url)) return null;
  const frame = frameOf(link, story);
  if (hasAdLabel(frame) || countPrices(frame) > 0 || isOutranked(run, link, frame)) return null;
  return {
    id: story,
    title: run.element,
    frame: frame.contains(run.element) && frame !== run.element ? frame : undefined,
    overlay: ownRun ? undefined : link,
    articleUrl: url.href,
    // A card under an overlay link may list other stories too, which must not go with this one.
    cells: frame.contains(run.element) ? [frame] : [frame, run.element.closest(HEADINGS) ?? run.element],
    source: outletAt(url.hostname),
    fields: { site: 'news', title: run.text },
  };
}
