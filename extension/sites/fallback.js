/** @import { Adapter, Item } from '../common/types.js' */
import { isShown, textOf, wordCount } from './text.js';

const FEWEST_WORDS = 3;
const LONGEST_TITLE = 350;
const NOT_TITLES = 'nav, footer, [role="navigation"], [contenteditable]';

/**
 * Keeps a site working through a redesign: on a page with none of the markup that the adapter
 * knows, titles are found by their links.
 * @param {Adapter} adapter
 * @param {object} fallback
 * @param {string} fallback.known Matches any known markup.
 * @param {string} fallback.links
 * @param {(link: Element, title: string) => Omit<Item, 'title'> | null} fallback.read
 * @returns {Adapter}
 */
export function withFallback(adapter, { known, links, read }) {
  const isUnknownPage = () => document.querySelector(known) === null;

  /** @param {Element} link */
  function readLink(link) {
    const title = link.querySelector('h1, h2, h3, h4') ?? link;
    const text = textOf(title);
    if (wordCount(text) < FEWEST_WORDS || text.length > LONGEST_TITLE || !isShown(title)) return null;
    const item = isUnknownPage() && !link.closest(NOT_TITLES) ? read(link, text) : null;
    return item && { ...item, title };
  }

  return {
    ...adapter,
    selector: `${adapter.selector}, ${links}`,
    isPlausible: (element) =>
      element.matches(adapter.selector) ? (adapter.isPlausible?.(element) ?? true) : isUnknownPage(),
    read: (element) => (element.matches(adapter.selector) ? adapter.read(element) : readLink(element)),
  };
}
