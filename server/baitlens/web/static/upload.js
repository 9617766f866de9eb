import { element, post, showOnSubmit } from "./page.js";
import { sortableTable } from "./sortable.js";

// Their names explain the rest, and all are in the download.
const SHOWN = /^title$|_(score|level|verdict|p50)$|^error$/;
const HEADINGS = new Map([
  ["clickbait_level", "Level"],
  ["mismatch_verdict", "Verdict"],
  ["engagement_p50", "Typical count"],
  ["error", "Not checked"],
]);

/** @param {string} name */
const heading = (name) => HEADINGS.get(name) ?? name[0].toUpperCase() + name.slice(1).replace("_score", "");

let downloadAddress = "";

/**
 * @param {string} csv
 * @param {string} source The name of the file that was checked.
 */
function downloadLink(csv, source) {
  URL.revokeObjectURL(downloadAddress);
  downloadAddress = URL.createObjectURL(new Blob([csv], { type: "text/csv" }));
  const download = `${source.replace(/\.\w+$/, "")}-checked.csv`;
  return Object.assign(element("a", "button", "Download CSV"), { href: downloadAddress, download });
}

const pasted = /** @type {HTMLTextAreaElement} */ (document.querySelector("[name=lines]"));
const chosen = /** @type {HTMLInputElement} */ (document.querySelector("[name=file]"));
// Whichever was given last is the one that is meant.
pasted.addEventListener("input", () => (chosen.value = ""));

showOnSubmit(async ({ lines, file, ...options }) => {
  const form = new FormData();
  for (const [name, value] of Object.entries(options)) form.set(name, value);
  if (file.name) {
    form.set("file", file);
  } else if (lines.trim()) {
    form.set("file", new Blob([lines]));
    form.set("lines", "true");
    form.set("encoding", "utf-8");
  }
  /** @type {{notes: string[], columns: string[], rows: any[][], csv: string}} */
  const { notes, columns, rows, csv } = await post("table", form);
  const shown = [...columns.keys()].filter((i) => SHOWN.test(columns[i]) && rows.some((row) => row[i] !== null));
  const count = `${rows.length.toLocaleString("en")} ${rows.length === 1 ? "row" : "rows"}.`;
  const summary = element("p", "", [count, ...(file.name ? notes : [])].join(" "));
  summary.role = "status";
  return [
    element(
      "section",
      "panel",
      element("div", "table-head", summary, downloadLink(csv, file.name || "titles")),
      sortableTable(
        shown.map((i) => heading(columns[i])),
        rows.map((row) => shown.map((i) => row[i])),
      ),
    ),
  ];
}, "table");
