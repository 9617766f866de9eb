/** @import { Author } from '../common/types.js' */
import { webUrl } from '../common/hosts.js';
import { textOf } from './text.js';

// A post's, a comment's and a search result's line of credits; then old Reddit's, in listings and search.
const BARS = '[slot="credit-bar"], [slot="commentMeta"], .post-credit-row';
const TEXT_LINES = '.tagline, .search-result-meta';
const HOVER_CARDS = 'faceplate-hovercard, rpl-hovercard';
const PROFILE_PATH = /^\/(?:user|u)\/([\w-]{1,40})\/?$/;

export const AUTHOR_LINKS = `:is(${BARS}, ${TEXT_LINES}) a:is([href*="/user/"], [href*="/u/"])`;

/**
 * @param {Element} link
 * @returns {Author | null} Null for an avatar, and for the links inside Reddit's own hover card.
 */
export function readAuthor(link) {
  const name = PROFILE_PATH.exec(webUrl(link.getAttribute('href'), location.href)?.pathname ?? '')?.[1];
  const line = link.closest(`${BARS}, ${TEXT_LINES}`);
  const shownName = textOf(link).replace(/^\/?u\//, '');
  if (!name || !line || shownName.toLowerCase() !== name.toLowerCase()) return null;
  const hoverCard = link.closest(HOVER_CARDS);
  if (hoverCard?.contains(link.closest('[slot="content"]'))) return null;
  return { name, beside: hoverCard ?? link, line, isInText: line.matches(TEXT_LINES) };
}
