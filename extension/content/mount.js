/** @import { Item } from '../common/types.js' */
/** @import { Chip } from './chip.js' */

const TITLE_WRAPPERS = 'a, button, h1, h2, h3, h4, h5, h6';
// Their children must be list items or table parts.
const STRICT_PARENTS = 'ul, ol, dl, table, tbody, tr, html';

/** @typedef {{beside: Element, where: InsertPosition}} Mount */

/**
 * The item's link or heading, whichever holds the other.
 * @param {Item} item
 */
export function outermostOf({ title, overlay }) {
  let outermost = overlay ?? title;
  for (let wrapper; (wrapper = outermost.parentElement?.closest(TITLE_WRAPPERS));) outermost = wrapper;
  return /** @type {HTMLElement} */ (outermost);
}

/**
 * The places for an item's chip in the document, best first: outside its link and heading.
 * @param {Item} item
 * @returns {Mount[]}
 */
function mountsFor(item) {
  const beside = outermostOf(item);
  const parent = beside.parentElement ?? beside;
  /** @type {Mount[]} */
  const mounts = [
    { beside, where: 'afterend' },
    { beside, where: 'beforebegin' },
    { beside: parent, where: 'beforeend' },
    { beside: parent, where: 'afterend' },
    { beside: parent, where: 'beforebegin' },
  ];
  const allowed = mounts.filter((mount) => !parentAt(mount)?.matches(STRICT_PARENTS));
  return allowed.length > 0 ? allowed : mounts;
}

/** @param {Mount} mount */
function parentAt({ beside, where }) {
  return where === 'beforeend' ? beside : beside.parentElement;
}

/**
 * Sums up the layout around a title, apart from where on the page it all is.
 * @param {Element} element
 */
function layoutAround(element) {
  const parent = element.parentElement ?? element;
  const origin = element.getBoundingClientRect();
  return [element, element.nextElementSibling, parent, parent.nextElementSibling]
    .map((part) => (part?.hasAttribute('data-baitlens') ? part.nextElementSibling : part))
    .map((part) => (part?.hasAttribute('data-baitlens') ? undefined : part?.getBoundingClientRect()))
    .map((box, place) => {
      if (!box?.width) return '';
      // A neighbour's height may change for its own chip; only the gap to it counts.
      const edges =
        place % 2
          ? [box.x - origin.x, box.y - origin.y]
          : [box.width, box.height, box.x - origin.x, box.y - origin.y];
      return edges.map(Math.round).join();
    })
    .join(';');
}

/**
 * @param {Chip} chip
 * @param {Mount} mount
 */
function insert({ element }, { beside, where }) {
  // A child of Reddit's post element is drawn only where its slot is.
  if (beside.slot && where !== 'beforeend') element.slot = beside.slot;
  else element.removeAttribute('slot');
  beside.insertAdjacentElement(where, element);
}

/**
 * The z-index at which an item's link covers its card, itself or by a stretched pseudo-element.
 * @param {Item} item
 */
function layerOfLink({ title, overlay }) {
  const link = overlay ?? title.closest('a') ?? title.querySelector('a');
  if (!link) return 0;
  return Math.max(
    ...[null, '::before', '::after'].map((part) => Number(getComputedStyle(link, part).zIndex) || 0),
  );
}

/**
 * Notes the layout around chips that are to go into the document. A chip takes no room, but it can still
 * upset a rule such as `:last-child`; then the next place is tried.
 * @param {Chip[]} chips
 * @returns {() => void} Puts them there. All move together, so each round costs one layout.
 */
export function prepareMounting(chips) {
  let trials = chips.map((chip) => {
    const mounts = mountsFor(chip.check.item);
    chip.raiseAbove(layerOfLink(chip.check.item));
    return { chip, mounts, before: layoutAround(mounts[0].beside) };
  });
  return () => {
    for (let round = 0; trials.length > 0; round++) {
      for (const { chip, mounts } of trials) insert(chip, mounts[round] ?? mounts[0]);
      trials = trials.filter(
        ({ mounts, before }) => round < mounts.length && layoutAround(mounts[0].beside) !== before,
      );
    }
  };
}
