/** @import { Item } from '../common/types.js' */
/** @import { Box, Surroundings } from './spot.js' */
import { area, intersect } from './spot.js';

const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
const CONTROLS = 'button, svg, input, select, [role="button"]:not([data-baitlens])';
const MOST_NEIGHBOURS = 30;
const LARGEST_ICON = 60;
const ELLIPSIS = 14;
// A title with no box around it, such as an article's, has a margin to lend.
const ROOM_UNDER_A_TITLE = 12;
const NO_OBSTACLES = { texts: [], controls: [], pictures: [] };
const LOWEST_ROOMY_LINE = 16;
// Left for a menu button or a date that floats at the end of a title's only line.
const ROOM_FOR_A_FLOAT = 140;

/** Measures the page around titles. Make one for each pass: it remembers what it has measured. */
export class Survey {
  #range = new Range();
  /** @type {Map<Element, Box[]>} */
  #clips = new Map();
  #pageBox = { ...EVERYWHERE, left: -scrollX, top: -scrollY, right: document.documentElement.clientWidth };

  /**
   * The boxes that cut off an element's content, innermost first.
   * @param {Element | null} element
   * @returns {Box[]}
   */
  #clipsOf(element) {
    if (!element || element === document.body || element === document.documentElement) return [];
    let clips = this.#clips.get(element);
    if (!clips) {
      clips = this.#clipsOf(element.parentElement);
      const { overflow, display } = getComputedStyle(element);
      const isClipping = overflow !== 'visible' && display !== 'inline' && display !== 'contents';
      if (isClipping) clips = [plain(element.getBoundingClientRect()), ...clips];
      this.#clips.set(element, clips);
    }
    return clips;
  }

  /**
   * The part of the page in which an element's content can be seen now.
   * @param {Element | null} element
   */
  clipOf(element) {
    return this.#clipsOf(element).reduce(intersect, EVERYWHERE);
  }

  /**
   * As `clipOf`, but for when the item has been scrolled into view: a shelf that cuts across the
   * item's box does not count.
   * @param {Element | null} element
   * @param {Box} itemBox
   */
  #clipInView(element, itemBox) {
    const isNested = (/** @type {Box} */ clip) => isInside(itemBox, clip) || isInside(clip, itemBox);
    return this.#clipsOf(element).filter(isNested).reduce(intersect, EVERYWHERE);
  }

  /**
   * @param {Item} item
   * @param {Element | null} chipParent The box that the chip is positioned in.
   * @param {number} chipWidth With its gap.
   * @returns {Surroundings | null} Null while the title is not laid out.
   */
  surroundings({ title, frame }, chipParent, chipWidth) {
    const box = blockAround(frame ?? title);
    const itemBox = plain(box.getBoundingClientRect());
    const { shown, whole } = this.#textBoxes(title, null, itemBox);
    const lines = joinLines(shown.length > 0 ? shown : whole);
    if (lines.length === 0) return null;
    // A clamped title ends in an ellipsis that is no part of its text.
    if (shown.length > 0 && shown.length < whole.length) lines[lines.length - 1].right += ELLIPSIS;
    const limit = intersect(
      this.#clipInView(chipParent, itemBox),
      isInside(itemBox, this.#pageBox) ? this.#pageBox : EVERYWHERE,
    );
    const isRightToLeft = getComputedStyle(title).direction === 'rtl';
    const reach = lines[lines.length - 1].right + chipWidth;
    const isRoomy =
      !isRightToLeft && reach < Math.min(limit.right, itemBox.right) && hasRoom(title, lines, reach);
    return {
      lines,
      ...(isRoomy ? NO_OBSTACLES : this.#obstacles(neighbourhood(box), title, itemBox)),
      frame: frame ? itemBox : { ...itemBox, bottom: itemBox.bottom + ROOM_UNDER_A_TITLE },
      limit,
      isRightToLeft,
    };
  }

  /**
   * @param {Element} scope
   * @param {Element} title
   * @param {Box} itemBox
   */
  #obstacles(scope, title, itemBox) {
    /** @param {string} selector */
    const boxesOf = (selector) =>
      [...scope.querySelectorAll(selector)]
        .slice(0, MOST_NEIGHBOURS)
        .map((part) => plain(part.getBoundingClientRect()))
        .filter((part) => area(part) > 4);
    const images = boxesOf('img, video');
    return {
      texts: this.#textBoxes(scope, title, itemBox).shown,
      controls: [...boxesOf(CONTROLS), ...images].filter((part) => part.bottom - part.top <= LARGEST_ICON),
      pictures: images.filter((image) => image.bottom - image.top > LARGEST_ICON),
    };
  }

  /**
   * @param {Element} root
   * @param {Element | null} except
   * @param {Box} itemBox
   * @returns {{whole: Box[], shown: Box[]}} The second is without what is cut off, such as clamped lines.
   */
  #textBoxes(root, except, itemBox) {
    /** @type {Box[][]} */
    const [whole, shown] = [[], []];
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()) && shown.length < 2 * MOST_NEIGHBOURS;) {
      if (!node.nodeValue?.trim() || except?.contains(node)) continue;
      this.#range.selectNodeContents(node);
      const rects = this.#range.getClientRects();
      const clip = rects.length > 0 ? this.#clipInView(node.parentElement, itemBox) : EVERYWHERE;
      for (let place = 0; place < rects.length; place++) {
        const line = plain(rects[place]);
        const box = intersect(line, clip);
        if (area(line) > 4) whole.push(line);
        if (area(box) > 4 && box.bottom - box.top > (line.bottom - line.top) / 2) shown.push(box);
      }
    }
    // A range left in the page would be updated on each of its mutations.
    this.#range.selectNodeContents(document.createTextNode(''));
    return { whole, shown };
  }
}

/**
 * Each look at a DOMRect is a call into the browser, and a box is looked at hundreds of times.
 * @param {DOMRect} rect
 * @returns {Box}
 */
function plain({ left, top, right, bottom }) {
  return { left, top, right, bottom };
}

/**
 * @param {Box} inner
 * @param {Box} outer
 */
function isInside(inner, outer) {
  return area(intersect(inner, outer)) >= 0.95 * area(inner);
}

/**
 * @param {Element} element
 * @returns {Element} The nearest box that is as wide as a line may grow.
 */
function blockAround(element) {
  const { display } = getComputedStyle(element);
  // Cards are often custom elements that are left inline, around blocks that give them their size.
  const holdsBlock = () =>
    [...element.children].some((child) => /^(block|flex|grid)$/.test(getComputedStyle(child).display));
  const isInline = display === 'contents' || (display.startsWith('inline') && !holdsBlock());
  return isInline && element.parentElement ? blockAround(element.parentElement) : element;
}

/**
 * Whether the title's own text could run as far as `reach` on its last line. Then nothing else is there,
 * which spares measuring all that is around it.
 * @param {Element} title
 * @param {Box[]} lines
 * @param {number} reach
 */
function hasRoom(title, lines, reach) {
  const last = lines[lines.length - 1];
  const block = blockAround(title);
  const isAlone =
    (block === title || block.textContent?.trim() === title.textContent?.trim()) &&
    !block.querySelector('img, svg');
  if (!isAlone || last.bottom - last.top < LOWEST_ROOMY_LINE) return false;
  return (
    lines.some((line) => line.right >= reach) ||
    block.getBoundingClientRect().right - ROOM_FOR_A_FLOAT >= reach
  );
}

/**
 * The box whose text a chip must keep clear of: the item's, and a little more if that is small.
 * @param {Element} element
 */
function neighbourhood(element) {
  let scope = element;
  for (let step = 0; step < 2; step++) {
    const parent = scope.parentElement;
    if (!parent || parent.getElementsByTagName('*').length > MOST_NEIGHBOURS) break;
    scope = parent;
  }
  return scope;
}

/**
 * Joins the pieces of each line, such as words in italics, into one box.
 * @param {Box[]} boxes In reading order.
 */
function joinLines(boxes) {
  /** @type {Box[]} */
  const lines = [];
  for (const { left, top, right, bottom } of boxes) {
    const line = lines.at(-1);
    const middle = (top + bottom) / 2;
    if (line && middle > line.top && middle < line.bottom) {
      line.left = Math.min(line.left, left);
      line.right = Math.max(line.right, right);
    } else {
      lines.push({ left, top, right, bottom });
    }
  }
  return lines;
}
