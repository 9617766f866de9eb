/** The draft page's two charts, built as tables so that a screen reader gets the same facts. */

import { element, percent } from "./page.js";

export const DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
export const HOURS = 24;
/** Percentiles closer than this lie within the forecast's own noise. */
export const REAL_DIFFERENCE = 0.05;

/**
 * @param {any} forecast An engagement result with its reasons.
 * @param {number} widest The effect that fills half the track.
 */
export function effectsChart({ reasons, unit }, widest) {
  const rows = reasons.map((/** @type {{text: string, effect: number}} */ { text, effect }) => {
    const half = (50 * Math.abs(effect)) / widest;
    const bar = element("div", `bar ${effect < 0 ? "bad" : "good"}`);
    bar.style.width = `${half}%`;
    bar.style.marginLeft = `${effect < 0 ? 50 - half : 50}%`;
    // Effects on a count are on a log scale; the others are shares of a percentile.
    const change = Math.round(100 * (unit ? Math.expm1(effect) : effect));
    const amount = `${change < 0 ? "−" : "+"}${Math.abs(change)}${unit ? "%" : " places"}`;
    return element("tr", "", element("th", "", text), element("td", "track", bar), element("td", "", amount));
  });
  return element("table", "effects", element("tbody", "", ...rows));
}

/** @param {number} slot Hours since Monday began. */
export const slotName = (slot) => `${DAYS[Math.floor(slot / HOURS)]} ${slot % HOURS}:00`;

/** @param {number[]} scores A percentile for each hour of the week. */
export function weekMap(scores) {
  const [low, high] = [Math.min(...scores), Math.max(...scores)];
  const best = high - low < REAL_DIFFERENCE ? -1 : scores.indexOf(high);
  const cells = scores.map((score, slot) => {
    const cell = element("td", slot === best ? "best" : "");
    // A floor under the span keeps small differences from looking large.
    const strength = (score - low) / Math.max(high - low, 2 * REAL_DIFFERENCE);
    cell.style.setProperty("--strength", `${10 + 90 * strength}%`);
    cell.title = cell.ariaLabel = `${slotName(slot)}: better than ${percent(score)}`;
    return cell;
  });
  const hours = Array.from({ length: HOURS }, (_, hour) => element("th", "", hour % 3 ? "" : `${hour}`));
  const rows = DAYS.map((day, index) =>
    element("tr", "", element("th", "", day), ...cells.slice(index * HOURS, (index + 1) * HOURS)),
  );
  const head = element("thead", "", element("tr", "", element("th", ""), ...hours));
  return element("div", "scrolls", element("table", "week", head, element("tbody", "", ...rows)));
}
