import { LEVELS, check, element, percent, range, showOnSubmit } from "./page.js";

/** @type {Record<string, [words: string, tone: string]>} */
const VERDICTS = {
  supported: ["The article backs its headline", "good"],
  unsupported: ["The headline says more than the article does", "bad"],
  contradicted: ["The article contradicts its headline", "bad"],
  unrelated: ["The article is about something else", "bad"],
};

/** @param {[words: string, tone: string]} verdict */
const verdictLine = ([words, tone]) => element("p", `verdict ${tone}`, words);

/** @type {Record<string, {heading: string, show: (result: any) => Node[]}>} */
const SIGNALS = {
  clickbait: {
    heading: "Clickbait",
    show: ({ level, reasons }) => [
      verdictLine(LEVELS[level]),
      ...reasons.map((/** @type {{text: string, quote?: string}} */ { text, quote }) =>
        element("p", "", quote ? `${text}: “${quote}”` : text),
      ),
    ],
  },
  mismatch: {
    heading: "Headline and article",
    show: ({ verdict, evidence, answer }) => [
      verdictLine(VERDICTS[verdict]),
      ...evidence.slice(0, 1).map((/** @type {string} */ text) => element("blockquote", "", text)),
      ...(answer ? [element("p", "", "What it holds back:"), element("blockquote", "", answer)] : []),
    ],
  },
  manipulation: {
    heading: "Wording",
    show: ({ flagged, emotional, argument, evidence }) => [
      verdictLine(flagged ? [argument > emotional ? "Argues badly" : "Plays on feelings", "bad"] : ["Not manipulative on the whole", "good"]),
      ...(flagged ? evidence.map((/** @type {string} */ text) => element("blockquote", "", text)) : []),
    ],
  },
  engagement: {
    heading: "Engagement",
    show: (result) => [
      verdictLine([`Likely to do better than ${percent(result.score)} of comparable items`, ""]),
      ...(result.unit ? [element("p", "", `Eight in ten like it get ${range(result)}.`)] : []),
    ],
  },
};

/** @param {any} results */
function panels(results) {
  return Object.entries(SIGNALS).map(([name, { heading, show }]) => {
    const result = results[name];
    const content =
      result.status === "ok" ? show(result) : [element("p", "quiet", `Not judged. ${result.message}`)];
    return element("section", "panel", element("h2", "", heading), ...content);
  });
}

showOnSubmit(async ({ title, site, article }) => {
  const text = article.trim();
  const source = /^https?:\/\/\S+$/.test(text) ? { url: text } : { body: text };
  const [results] = await check({ items: [{ title, site, ...source }], explain: true, fetch: true });
  return panels(results);
});
