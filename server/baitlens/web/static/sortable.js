/** A table that sorts by any column, and shows its rows a page at a time. */

import { element } from "./page.js";

/** @typedef {string | number | null} Cell */

const ROWS_A_PAGE = 200;
const collator = new Intl.Collator(undefined, { numeric: true });
const RANKS = ["low", "medium", "high"];

/**
 * @param {string | number} a
 * @param {string | number} b
 */
function compare(a, b) {
  if (typeof a === "number" && typeof b === "number") return a - b;
  const [first, second] = [a, b].map((each) => RANKS.indexOf(String(each)));
  return first >= 0 && second >= 0 ? first - second : collator.compare(String(a), String(b));
}

/**
 * @param {string[]} headings
 * @param {Cell[][]} rows
 */
export function sortableTable(headings, rows) {
  const isNumeric = headings.map((_, column) => rows.some((row) => typeof row[column] === "number"));
  const isShare = headings.map((_, column) => rows.every((row) => Number(row[column]) <= 1));
  const body = element("tbody", "");
  const more = element("button", "plain", "Show more rows");

  /**
   * @param {Cell} value
   * @param {number} column
   */
  function cell(value, column) {
    if (typeof value !== "number") return Object.assign(element("td", "", value ?? ""), { dir: "auto" });
    return element("td", "number", isShare[column] ? value.toFixed(2) : Math.round(value).toLocaleString("en"));
  }

  function showMore() {
    const page = rows.slice(body.childElementCount, body.childElementCount + ROWS_A_PAGE);
    body.append(...page.map((row) => element("tr", "", ...row.map(cell))));
    more.hidden = body.childElementCount === rows.length;
  }

  const heads = headings.map((heading, column) => {
    const button = element("button", "plain", heading);
    const head = Object.assign(element("th", isNumeric[column] ? "number" : "", button), { scope: "col" });
    button.addEventListener("click", () => {
      const isDescending = head.ariaSort ? head.ariaSort === "ascending" : isNumeric[column];
      for (const other of heads) other.ariaSort = null;
      head.ariaSort = isDescending ? "descending" : "ascending";
      rows.sort(({ [column]: a }, { [column]: b }) =>
        a === null || b === null ? Number(a === null) - Number(b === null) : compare(a, b) * (isDescending ? -1 : 1),
      );
      body.replaceChildren();
      showMore();
    });
    return head;
  });
  more.addEventListener("click", showMore);
  showMore();
  const table = element("table", "listing", element("thead", "", element("tr", "", ...heads)), body);
  return element("div", "scrolls", table, more);
}
