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
 * @param {string} path
 * @param {FormData | object} content
 * @returns {Promise<any>} The answer; rejects with a message fit to show.
 */
export async function post(path, content) {
  const request =
    content instanceof FormData
      ? { body: content }
      : { body: JSON.stringify(content), headers: { "Content-Type": "application/json" } };
  const answer = await fetch(path, { method: "POST", ...request })
    .then((response) => response.json())
    .catch(() => ({ error: { message: "The server did not answer. Is it still running?" } }));
  if (answer.error?.code.startsWith("token_")) throw new Error("You are signed out. Reload the page to sign in.");
  if (answer.error) throw new Error(answer.error.message);
  return answer;
}

/**
 * @param {object} request The body of `POST /v1/check`.
 * @returns {Promise<any[]>} One result an item.
 */
export async function check(request) {
  const { results } = await post("v1/check", request);
  const error = results.find((/** @type {any} */ each) => each.error)?.error;
  if (error) throw new Error(error.message);
  return results;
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
 * @param {(fields: Record<string, any>) => Promise<Node[]>} answer
 * @param {string} outputId The form names it in its `aria-controls`.
 */
export function showOnSubmit(answer, outputId = "results") {
  const form = /** @type {HTMLFormElement} */ (document.querySelector(`form[aria-controls="${outputId}"]`));
  const output = /** @type {HTMLElement} */ (document.getElementById(outputId));
  let sent = 0;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const turn = ++sent;
    const fields = /** @type {Record<string, any>} */ (Object.fromEntries(new FormData(form)));
    output.replaceChildren(element("p", "quiet", "Checking…"));
    const shown = await answer(fields).catch((error) => [element("p", "panel bad", error.message)]);
    if (turn !== sent) return;
    output.replaceChildren(...shown);
    output.scrollIntoView({ block: "nearest" });
  });
}
