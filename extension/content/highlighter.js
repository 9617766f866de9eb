import { applyStyles } from './styles.js';

const NAME = 'baitlens-evidence';
// What tidying drops or changes on the way to the server.
const IGNORED = /[\s\u00ad\u200b\ufeff]/g;

/**
 * @param {string} passage
 * @param {Text[]} nodes The text that the body was made of.
 * @returns {Range | null} Null unless the passage is on show.
 */
export function findPassage(passage, nodes) {
  const pieces = nodes.map((node) => (node.isConnected ? node.data.replace(IGNORED, '') : ''));
  const wanted = passage.replace(IGNORED, '');
  const start = pieces.join('').indexOf(wanted);
  if (start < 0 || !wanted) return null;

  /** @param {number} index Of a character that is not ignored. */
  const locate = (index) => {
    let place = 0;
    while (index >= pieces[place].length) index -= pieces[place++].length;
    const { data } = nodes[place];
    let offset = 0;
    while (data[offset].match(IGNORED) || index-- > 0) offset++;
    return { node: nodes[place], offset };
  };
  const [first, last] = [locate(start), locate(start + wanted.length - 1)];
  const range = new Range();
  range.setStart(first.node, first.offset);
  range.setEnd(last.node, last.offset + 1);
  return range.getClientRects().length > 0 ? range : null;
}

/** Marks a passage of the article by painting over it; the page's nodes stay as they are. */
export class Highlighter {
  /** @type {(() => void) | undefined} */
  #removeStyles;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    addEventListener('keydown', (event) => event.key === 'Escape' && this.#clear(), { signal });
    signal.addEventListener('abort', () => this.#clear());
  }

  /** @param {Range} range */
  show(range) {
    this.#removeStyles ??= applyStyles(document, 'highlight');
    CSS.highlights.set(NAME, new Highlight(range));
    const behavior = matchMedia('(prefers-reduced-motion: reduce)').matches ? 'instant' : 'smooth';
    const paragraph = range.startContainer.parentElement;
    // Some sites keep a whole article in one element, whose middle may be far from the passage.
    if (paragraph && paragraph.offsetHeight < innerHeight)
      paragraph.scrollIntoView({ block: 'center', behavior });
    else scrollBy({ top: range.getBoundingClientRect().top - innerHeight / 3, behavior });
  }

  #clear() {
    if (!this.#removeStyles) return;
    CSS.highlights.delete(NAME);
    this.#removeStyles();
    this.#removeStyles = undefined;
  }
}
