const LONGEST_TITLE = 300;

/**
 * What of a selection is judged as a title: all of it, or the first sentence of a passage.
 * @param {string} text
 */
export function openingOf(text) {
  if (text.length <= LONGEST_TITLE) return text;
  const [first] = new Intl.Segmenter(undefined, { granularity: 'sentence' }).segment(text);
  return first.segment.slice(0, LONGEST_TITLE).trim().toWellFormed();
}
