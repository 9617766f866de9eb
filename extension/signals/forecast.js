const DAY_MS = 86_400_000;

/**
 * A forecast's bounds, rounded outwards to two digits so that they claim no false precision.
 * @param {number} p10
 * @param {number} p90
 * @returns {[number, number]} Always two different numbers.
 */
export function roundedRange(p10, p90) {
  /** @param {number} value */
  const step = (value) => 10 ** Math.max(0, Math.floor(Math.log10(Math.max(1, value))) - 1);
  const low = Math.floor(Math.max(0, p10) / step(p10)) * step(p10);
  return [low, Math.max(Math.ceil(p90 / step(p90)) * step(p90), low + step(low))];
}

/**
 * How the count on the page stands against the forecast.
 * @param {{count?: number, postedMs?: number}} item
 * @param {[number, number]} range
 * @param {number} nowMs
 * @returns {'early' | 'below' | 'within' | 'above' | undefined}
 */
export function standing({ count, postedMs }, [low, high], nowMs) {
  if (postedMs !== undefined && nowMs - postedMs < DAY_MS) return 'early';
  if (count === undefined) return undefined;
  if (count < low) return 'below';
  return count > high ? 'above' : 'within';
}

/**
 * Places counts along a logarithmic axis that holds them all with room to spare.
 * @param {number[]} counts
 * @returns {number[]} Percentages.
 */
export function axisPositions(counts) {
  const logs = counts.map((count) => Math.log10(Math.max(0, count) + 1));
  const [start, end] = [Math.min(...logs) - 0.6, Math.max(...logs) + 0.6];
  return logs.map((log) => (100 * (log - start)) / (end - start));
}
