/** @import { AccountPost, Obstacle } from '../common/types.js' */
import { ask } from '../common/messages.js';
import { postsOf } from './posts.js';

const TIMEOUT_MS = 15_000;
// More than are sent, as old pinned posts take up places.
const POSTS_ASKED = 40;

/**
 * One GET as the signed-in reader, if the budget that all tabs share allows it. None is ever retried.
 * @param {string} path
 * @param {AbortSignal} signal
 * @returns {Promise<{data: any} | (Obstacle & {isForbidden?: boolean})>}
 */
async function get(path, signal) {
  const turn = await ask('reddit-turn');
  if (!turn) return { obstacle: 'stopped' };
  if (turn.waitMs > 0) return { obstacle: 'rate_limited', waitMs: turn.waitMs };
  try {
    const response = await fetch(location.origin + path, {
      credentials: 'include',
      // Reddit redirects to its log-in page.
      redirect: 'manual',
      cache: 'no-store',
      signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
    });
    const { status, headers } = response;
    const rest = await ask('reddit-replied', {
      status,
      retryAfter: headers.get('retry-after'),
      remaining: headers.get('x-ratelimit-remaining'),
      reset: headers.get('x-ratelimit-reset'),
    });
    if (status === 429) return { obstacle: 'rate_limited', waitMs: rest?.waitMs };
    if (status === 404) return { obstacle: 'deleted' };
    if (status >= 500) return { obstacle: 'reddit_failed' };
    const isJson = headers.get('content-type')?.includes('json');
    if (!isJson || status === 401 || status === 403)
      return { obstacle: 'signed_out', isForbidden: isJson && status === 403 };
    const { data } = await response.json();
    return response.ok && data ? { data } : { obstacle: 'reddit_failed' };
  } catch {
    return { obstacle: 'reddit_failed' };
  }
}

/**
 * @param {string} name
 * @param {AbortSignal} signal
 * @returns {Promise<{posts: AccountPost[]} | Obstacle>}
 */
export async function readHistory(name, signal) {
  const about = await get(`/user/${name}/about.json`, signal);
  if ('obstacle' in about) return about;
  if (about.data.is_suspended) return { obstacle: 'suspended' };
  const listing = await get(`/user/${name}/overview.json?sort=new&limit=${POSTS_ASKED}&raw_json=1`, signal);
  // Reddit has just answered this reader, so it is the history that is closed.
  if ('obstacle' in listing) return listing.isForbidden ? { obstacle: 'hidden' } : listing;
  const entries = listing.data.children;
  if (!Array.isArray(entries)) return { obstacle: 'reddit_failed' };
  return entries.length > 0 ? { posts: postsOf(entries, name) } : { obstacle: 'hidden' };
}
