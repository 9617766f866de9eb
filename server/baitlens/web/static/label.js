import { element, post } from "./page.js";

/** @type {Record<string, [emotional: boolean, argument: boolean] | null>} */
const CHOICES = { n: [false, false], e: [true, false], a: [false, true], b: [true, true], s: null };
/** @type {Record<string, string>} */
const LABELS = { emotional: "Emotional", argument: "Bad argument" };

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const name = /** @type {HTMLInputElement} */ (find("[name=person]"));
const buttons = [...find(".choices").querySelectorAll("button")];

/** @type {{key: string, title: string, body: string} | null} */
let shown = null;
let shownAt = 0;
let isSending = false;
/** @type {string[]} */
const answered = [];

/** @param {[string, {articles: number, alike: number | null, alpha: number | null}]} entry */
function agreementLine([label, { articles, alike, alpha }]) {
  if (alike === null) return element("p", "quiet", `${LABELS[label]}: no article has two labels yet.`);
  const beyondChance = alpha === null ? "" : `; Krippendorff's alpha ${alpha.toFixed(2)}`;
  return element("p", "", `${LABELS[label]}: ${Math.round(100 * alike)}% agreement${beyondChance}. Shared articles: ${articles}.`);
}

/** @param {{people: {person: string, labels: number, hasty: number}[], agreement: object}} report */
function showReport({ people, agreement }) {
  /** @type {(tag: string, cells: (string | number)[]) => HTMLElement} */
  const row = (tag, cells) => element("tr", "", ...cells.map((cell, i) => element(tag, i ? "number" : "", `${cell}`)));
  const rows = people.map(({ person, labels, hasty }) => row("td", [person, labels, hasty]));
  const table = element("table", "listing", row("th", ["Person", "Labels", "Too fast to have been read"]), ...rows);
  find("#report").replaceChildren(table, ...Object.entries(agreement).map(agreementLine));
}

function showArticle() {
  const article = find("article");
  const paragraphs = shown?.body.split(/\n+/).map((text) => element("p", "", text)) ?? [];
  article.replaceChildren(element("h3", "", shown?.title ?? "No stored article is left to label."), ...paragraphs);
  article.focus({ preventScroll: true });
  if (article.getBoundingClientRect().top < 0) article.scrollIntoView();
  shownAt = performance.now();
}

/**
 * @param {object} step
 * @param {() => unknown} [whenStored]
 */
async function send(step, whenStored) {
  isSending = true;
  try {
    const reply = await post("label", { person: name.value, ...step });
    whenStored?.();
    shown = reply.next;
    find("form").hidden = find("#fault").hidden = true;
    find("#work").hidden = false;
    for (const button of buttons) button.disabled = button.dataset.key === "u" ? !answered.length : !shown;
    showArticle();
    showReport(reply);
  } catch (error) {
    Object.assign(find("#fault"), { hidden: false, textContent: /** @type {Error} */ (error).message });
  }
  isSending = false;
}

/** @param {string} key */
function choose(key) {
  if (isSending) return;
  if (key === "u" && answered.length) {
    void send({ take_back: answered.at(-1) }, () => answered.pop());
  } else if (shown && Object.hasOwn(CHOICES, key)) {
    const answer = { article: shown.key, labels: CHOICES[key], seconds: (performance.now() - shownAt) / 1000 };
    void send({ answer }, () => answered.push(answer.article));
  }
}

name.value = localStorage.getItem("person") ?? "";
find("form").addEventListener("submit", (event) => {
  event.preventDefault();
  localStorage.setItem("person", name.value);
  void send({});
});
for (const button of buttons) button.addEventListener("click", () => choose(button.dataset.key ?? ""));
document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || find("#work").hidden) return;
  // On a Cyrillic keyboard, the key in the same place.
  choose((/^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase());
});
