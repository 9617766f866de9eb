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

/**
 * Shows what `answer` makes of the form's fields, unless the form was sent again meanwhile.
 * @param {(fields: Record<string, string>) => Promise<Node[]>} answer
 */
export function showOnSubmit(answer) {
  const form = /** @type {HTMLFormElement} */ (document.querySelector("form"));
  const output = /** @type {HTMLElement} */ (document.querySelector("#results"));
  let sent = 0;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const turn = ++sent;
    const fields = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
    output.replaceChildren(element("p", "quiet", "Checking…"));
    const shown = await answer(fields).catch((error) => [element("p", "panel bad", error.message)]);
    if (turn !== sent) return;
    output.replaceChildren(...shown);
    output.scrollIntoView({ block: "nearest" });
  });
}
