import { applyStyles } from '../common/styles.js';

const NAME = 'baitlens-evidence';
// What tidying drops, changes or adds on the way to the server.
const IGNORED = /[\s\u00ad\u200b\ufeff“”]/g;

/**
 * @param {string} passage
 * @param {Text[]} nodes The text that the body was made of.
 * @returns {Range[] | null} Null unless the passage is on show.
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
    return { place, offset };
  };
  const [first, last] = [locate(start), locate(start + wanted.length - 1)];
  // One range a node, so that an ad between two paragraphs is not marked with them.
  const ranges = nodes.slice(first.place, last.place + 1).map((node) => {
    const range = new Range();
    range.selectNodeContents(node);
    return range;
  });
  ranges[ranges.length - 1].setEnd(nodes[last.place], last.offset + 1);
  ranges[0].setStart(nodes[first.place], first.offset);
  return ranges[0].getClientRects().length > 0 ? ranges : null;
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

  /** @param {Range[]} ranges */
  show(ranges) {
    const [range] = ranges;
    this.#removeStyles ??= applyStyles(document, 'highlight');
    CSS.highlights.set(NAME, new Highlight(...ranges));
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
