/** @import { Run } from '../text.js' */
import { isBlockTag, isShown, textOf, textRuns, wordCount } from '../text.js';
import { nameOf } from './regions.js';

export const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role="heading"]';
const TITLE_NAME = /(^| )(headline|title|heading|hed)( |$)/;
const ASIDE_NAME =
  /(^| )(kicker|eyebrow|overline|topline|dachzeile|byline|bylines|timestamp|credit|caption|badge|sr only|visually ?hidden|screen reader\w*|offscreen)( |$)/;
const SUMMARY_NAME =
  /(^| )(summary|description|excerpt|standfirst|dek|deck|subtitle|sub title|subheadline|snippet|abstract)( |$)/;

/** @param {Element} element */
function isBesideTitle(element) {
  if (element.matches('time, figcaption, cite') || !isShown(element)) return true;
  if (ASIDE_NAME.test(nameOf(element)) && !element.matches(HEADINGS) && !element.querySelector(HEADINGS))
    return true;
  // Text kept for screen readers is squeezed into a box of one pixel.
  return element.clientWidth === 1 && element.clientHeight <= 1;
}

/** @param {Element} element */
function standsApart(element) {
  if (isBlockTag(element)) return true;
  const { display } = getComputedStyle(element);
  if (!display.startsWith('inline') && display !== 'contents') return true;
  return TITLE_NAME.test(nameOf(element)) && wordCount(textOf(element)) >= 4;
}

/**
 * The pieces of visible text in a link or heading, without kickers, bylines and captions.
 * @param {Element} root
 */
export function titleRuns(root) {
  return textRuns(root, { skips: isBesideTitle, startsRun: standsApart, joinsLines: true });
}

/**
 * How a run is set.
 * @param {Run} run
 */
export function styleOf({ element, nodes }) {
  const longest = nodes.reduce((best, node) => (node.length > best.length ? node : best));
  const { fontSize, fontWeight } = getComputedStyle(longest.parentElement ?? element);
  const names = [element, element.parentElement ?? element].map(nameOf);
  return {
    size: parseFloat(fontSize),
    isBold: Number(fontWeight) >= 600,
    isHeading: element.closest(HEADINGS) !== null,
    isNamedTitle: names.some((name) => TITLE_NAME.test(name)) && !SUMMARY_NAME.test(names[0]),
    isSummary: SUMMARY_NAME.test(names[0]),
  };
}

/**
 * How much a run looks like a title, for comparing those of one story.
 * @param {Run} run
 */
export function prominence(run) {
  const { size, isBold, isHeading, isNamedTitle, isSummary } = styleOf(run);
  const labelPenalty = wordCount(run.text) < 4 ? 10 : 0;
  return (
    size +
    2 * Number(isBold) +
    8 * Number(isHeading) +
    3 * Number(isNamedTitle) -
    8 * Number(isSummary) -
    labelPenalty
  );
}

/**
 * @param {Element} root
 * @returns {Run | undefined} The run most likely to be the title; the first of equals.
 */
export function bestRun(root) {
  const runs = titleRuns(root).filter((run) => wordCount(run.text) >= 2);
  if (runs.length < 2) return runs[0];
  const scores = runs.map(prominence);
  return runs[scores.indexOf(Math.max(...scores))];
}
