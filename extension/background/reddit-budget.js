/** Keeps the account checks of all tabs within Reddit's rate limits. It holds times alone. */
import { restAfter } from './retry-after.js';

const WINDOW_MS = 600_000;
// Reddit allows about 100 in the window, and the reader's own browsing needs some.
const MOST_REQUESTS = 60;
const USUAL_REST_S = '60';
const LONGEST_REST_MS = 3_600_000;

/** @typedef {{sentMs: number[], restUntilMs: number}} Budget */

/**
 * The worker's own variables would be lost after 30 idle seconds.
 * @param {(budget: Budget, nowMs: number) => number} change Returns how long to wait.
 */
function withBudget(change) {
  return navigator.locks.request('reddit-budget', async () => {
    const { redditBudget = { sentMs: [], restUntilMs: 0 } } =
      await chrome.storage.session.get('redditBudget');
    const waitMs = change(/** @type {Budget} */ (redditBudget), Date.now());
    await chrome.storage.session.set({ redditBudget });
    return { waitMs: Math.max(0, waitMs) };
  });
}

/** Counts one request, unless it has to wait. */
export function takeTurn() {
  return withBudget((budget, nowMs) => {
    budget.sentMs = budget.sentMs.filter((ms) => ms > nowMs - WINDOW_MS);
    const freeMs = budget.sentMs.length < MOST_REQUESTS ? 0 : budget.sentMs[0] + WINDOW_MS;
    const waitMs = Math.max(freeMs, budget.restUntilMs) - nowMs;
    if (waitMs <= 0) budget.sentMs.push(nowMs);
    return waitMs;
  });
}

/** @param {{status: number} & Record<'retryAfter' | 'remaining' | 'reset', string | null>} reply */
export function noteReply({ status, retryAfter, remaining, reset }) {
  return withBudget((budget, nowMs) => {
    if (status === 429 || retryAfter || parseFloat(remaining ?? '') < 1) {
      const restMs = restAfter(retryAfter ?? reset?.split('.')[0] ?? USUAL_REST_S, nowMs, LONGEST_REST_MS);
      budget.restUntilMs = Math.max(budget.restUntilMs, nowMs + restMs);
    }
    return budget.restUntilMs - nowMs;
  });
}
