const SHORTEST_MS = 1000;
// A mistaken header must not switch the extension off for the day.
const LONGEST_MS = 600_000;

/**
 * How long to leave a busy server alone.
 * @param {string | null} header `Retry-After`: seconds, or a date.
 * @param {number} nowMs
 */
export function restAfter(header, nowMs, longestMs = LONGEST_MS) {
  const asked = /^\d+$/.test(header ?? '') ? Number(header) * 1000 : Date.parse(header ?? '') - nowMs;
  return Math.min(longestMs, Math.max(SHORTEST_MS, asked || 0));
}
