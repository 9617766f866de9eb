const BLOCK_TAGS = new Set(
  `address article aside blockquote body caption center dd details div dl dt figcaption figure footer form
   h1 h2 h3 h4 h5 h6 header li main nav ol p pre section summary table td th tr ul`.split(/\s+/),
);
const UNREAD_TAGS = new Set(
  'script style noscript template svg math iframe video audio object canvas button select textarea rt'.split(
    ' ',
  ),
);
const UNSPACED_SCRIPT =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/gu;

/** @param {string | null | undefined} text */
export function tidy(text) {
  return (text ?? '')
    .replace(/[\u00ad\u200b\ufeff]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** @param {Element | null | undefined} element */
export function textOf(element) {
  return tidy(element?.textContent);
}

/**
 * Counts words, taking two characters for one in scripts that put no spaces between them.
 * @param {string} text
 */
export function wordCount(text) {
  const unspaced = text.match(UNSPACED_SCRIPT)?.length ?? 0;
  const words = text.replace(UNSPACED_SCRIPT, ' ').match(/\S*[\p{L}\p{N}]\S*/gu)?.length ?? 0;
  return words + unspaced / 2;
}

/** @param {Element} element */
export function isShown(element) {
  // An element with `display: contents` has no box of its own, but its children do.
  return element.checkVisibility() || getComputedStyle(element).display === 'contents';
}

/** @param {Element} element */
export function isBlockTag(element) {
  return BLOCK_TAGS.has(element.localName);
}

/**
 * @typedef {object} Run Text that reads as one piece: a paragraph, a heading, a label.
 * @property {Element} element
 * @property {string} text
 * @property {Text[]} nodes
 */

/**
 * Splits an element's text into runs, in reading order. Controls and editable areas are left out.
 * @param {Element} root
 * @param {object} [rules]
 * @param {(element: Element) => boolean} [rules.skips]
 * @param {(element: Element) => boolean} [rules.startsRun]
 * @param {boolean} [rules.joinsLines] Whether a `<br>` is only a space.
 */
export function textRuns(root, { skips = () => false, startsRun = isBlockTag, joinsLines = false } = {}) {
  /** @type {Run[]} */
  const runs = [];
  /** @type {Run | null} */
  let open = null;

  /**
   * @param {Element} parent
   * @param {Element} owner
   */
  function visit(parent, owner) {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node instanceof Text) {
        if (!open && !node.data.trim()) continue;
        if (!open) runs.push((open = { element: owner, text: '', nodes: [] }));
        open.text += node.data;
        open.nodes.push(node);
      } else if (node instanceof HTMLBRElement) {
        if (open && joinsLines) open.text += ' ';
        else open = null;
      } else if (node instanceof HTMLElement && node.firstChild && isReadable(node) && !skips(node)) {
        const isOwnRun = startsRun(node);
        if (isOwnRun) open = null;
        visit(node, isOwnRun ? node : owner);
        if (isOwnRun) open = null;
      }
    }
  }

  if (isReadable(root)) visit(root, root);
  for (const run of runs) run.text = tidy(run.text);
  return runs.filter((run) => run.text);
}

/** @param {Element} element */
function isReadable(element) {
  return (
    !UNREAD_TAGS.has(element.localName) && !(element instanceof HTMLElement && element.isContentEditable)
  );
}

/**
 * The server knows quoted speech by its marks, and does not blame the writer for it.
 * @param {Run} run
 */
function withQuotationMarks({ element, text }) {
  return element.closest('blockquote') && !/^["“„«‘']/.test(text) ? `“${text}”` : text;
}

/**
 * A body as the server takes it, with a blank line between paragraphs.
 * @param {Run[]} runs
 */
export function joinRuns(runs) {
  return { text: runs.map(withQuotationMarks).join('\n\n'), nodes: runs.flatMap((run) => run.nodes) };
}
