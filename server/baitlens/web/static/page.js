/** What every page needs: asking the API, and building elements whose text stays text. */

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {object} request The body of `POST /v1/check`.
 * @returns {Promise<any[]>} One result an item; rejects with a message fit to show.
 */
export async function check(request) {
  const answer = await fetch("v1/check", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
  })
    .then((response) => response.json())
    .catch(() => ({ error: { message: "The server did not answer. Is it still running?" } }));
  const error = answer.error ?? answer.results.find((/** @type {any} */ each) => each.error)?.error;
  if (error) throw new Error(error.message);
  return answer.results;
}

const roughly = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });

/** @param {{p10: number, p90: number, unit: string}} forecast */
export function range({ p10, p90, unit }) {
  return `${roughly.format(p10)} to ${roughly.format(p90)} ${unit}`;
}

/** @param {number} share */
export function percent(share) {
  return `${Math.min(Math.max(Math.round(share * 100), 1), 99)}%`;
}

/** @type {Record<string, [words: string, tone: string]>} */
export const LEVELS = {
  low: ["Not bait", "good"],
  medium: ["Lively, but short of bait", "warn"],
  high: ["Clickbait", "bad"],
};
