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

/** Measures the page around titles. Make one for each pass: it remembers what it has measured. */
export class Survey {
  #range = new Range();
  /** @type {Map<Element, Box>} */
  #clips = new Map();

  /**
   * The part of the page in which an element's content can be seen.
   * @param {Element | null} element
   * @returns {Box}
   */
  clipOf(element) {
    if (!element || element === document.body || element === document.documentElement) return EVERYWHERE;
    let clip = this.#clips.get(element);
    if (!clip) {
      clip = this.clipOf(element.parentElement);
      const { overflow, display } = getComputedStyle(element);
      if (overflow !== 'visible' && display !== 'inline' && display !== 'contents') {
        const box = element.getBoundingClientRect();
        // A shelf hides whole items until it is scrolled; they are measured as they will appear.
        clip = area(intersect(clip, box)) > 0 ? intersect(clip, box) : box;
      }
      this.#clips.set(element, clip);
    }
    return clip;
  }

  /**
   * @param {Item} item
   * @param {HTMLElement} chip
   * @returns {Surroundings | null} Null while the title is not laid out.
   */
  surroundings({ title, frame }, chip) {
    const shown = this.#textBoxes(title, null, true);
    const whole = this.#textBoxes(title, null, false);
    const lines = joinLines(shown.length > 0 ? shown : whole);
    if (lines.length === 0) return null;
    // A clamped title ends in an ellipsis that is no part of its text.
    if (shown.length > 0 && shown.length < whole.length) lines[lines.length - 1].right += ELLIPSIS;
    const box = blockAround(frame ?? title);
    const scope = neighbourhood(frame ?? box);
    const page = document.documentElement;
    const pageBox = {
      ...EVERYWHERE,
      left: -scrollX,
      top: -scrollY,
      right: Math.max(page.clientWidth, lines[0].right),
    };
    const limit = intersect(this.clipOf(chip.offsetParent), pageBox);
    /** @param {string} selector */
    const boxesOf = (selector) =>
      [...scope.querySelectorAll(selector)]
        .slice(0, MOST_NEIGHBOURS)
        .map((part) => part.getBoundingClientRect())
        .filter((part) => area(part) > 4);
    const { left, top, right, bottom } = box.getBoundingClientRect();
    const images = boxesOf('img, video');
    return {
      lines,
      texts: this.#textBoxes(scope, title, true),
      controls: [...boxesOf(CONTROLS), ...images].filter((part) => part.height <= LARGEST_ICON),
      pictures: images.filter((image) => image.height > LARGEST_ICON),
      frame: { left, top, right, bottom: frame ? bottom : bottom + ROOM_UNDER_A_TITLE },
      limit: lines.every((line) => area(intersect(line, limit)) > 0.9 * area(line)) ? limit : EVERYWHERE,
      isRightToLeft: getComputedStyle(title).direction === 'rtl',
    };
  }

  /**
   * @param {Element} root
   * @param {Element | null} except
   * @param {boolean} isClipped Whether to leave out what is cut off, such as clamped lines.
   */
  #textBoxes(root, except, isClipped) {
    /** @type {Box[]} */
    const boxes = [];
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()) && boxes.length < 2 * MOST_NEIGHBOURS;) {
      if (!node.nodeValue?.trim() || except?.contains(node)) continue;
      this.#range.selectNodeContents(node);
      for (const whole of this.#range.getClientRects()) {
        const box = isClipped ? intersect(whole, this.clipOf(node.parentElement)) : whole;
        if (area(box) > 4 && box.bottom - box.top > whole.height / 2) boxes.push(box);
      }
    }
    // A range left in the page would be updated on each of its mutations.
    this.#range.selectNodeContents(document.createTextNode(''));
    return boxes;
  }
}

/**
 * @param {Element} element
 * @returns {Element} The nearest box that is as wide as a line may grow.
 */
function blockAround(element) {
  const { display } = getComputedStyle(element);
  const isInline = display.startsWith('inline') || display === 'contents';
  return isInline && element.parentElement ? blockAround(element.parentElement) : element;
}

/**
 * The box whose text a chip must keep clear of: the item's, and a little more if that is small.
 * @param {Element} element
 */
function neighbourhood(element) {
  let scope = blockAround(element);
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
