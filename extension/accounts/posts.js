/** @import { AccountPost } from '../common/types.js' */
import { cut } from '../common/limits.js';

const POSTS_SENT = 30;
const LONGEST_POST = 50_000;
const LONGEST_DOMAIN = 255;
// A shorter name may be a part of ordinary words.
const DISTINCT_NAME = 5;
const GONE = /^\[(removed|deleted)\]$/;

/** Stands for the account's name. It is a valid part of a host name, so links stay links. */
export const MASK = 'xxmaskedxx';

/**
 * Finds a name in any case, also where Markdown escapes its underscores or a domain swaps them for dashes.
 * @param {string} name Letters, digits, dashes and underscores alone.
 */
function namePattern(name) {
  const spelled = name.replace(/[_-]/g, '\\\\?[_-]');
  return new RegExp(name.length >= DISTINCT_NAME ? spelled : `(?<=^|[^a-z]|%2F)${spelled}(?![a-z])`, 'gi');
}

/**
 * All that the server is told of an account.
 * @param {{data?: any}[]} entries The comments and submissions of a Reddit listing.
 * @param {string} name
 * @returns {AccountPost[]} The newest first.
 */
export function postsOf(entries, name) {
  const pattern = namePattern(name);
  /** @type {(text: string, length: number) => string} */
  const masked = (text, length) => cut(text.replace(pattern, MASK), length);
  return (
    entries
      .map((entry) => entry?.data)
      .filter((post) => Number.isFinite(post?.created_utc))
      // Pinned posts come first in a listing, however old.
      .sort((a, b) => b.created_utc - a.created_utc)
      .slice(0, POSTS_SENT)
      .map(({ title, selftext, body, domain, created_utc }) => ({
        text: masked(
          [title, selftext, body].filter((part) => part && !GONE.test(part)).join('\n\n'),
          LONGEST_POST,
        ),
        created: created_utc,
        ...(domain && { domain: masked(String(domain), LONGEST_DOMAIN) }),
      }))
  );
}
