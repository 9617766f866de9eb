import { DAYS, HOURS, REAL_DIFFERENCE, effectsChart, slotName, weekMap } from "./draft-charts.js";
import { LEVELS, check, element, percent, range, showOnSubmit } from "./page.js";

const MOST_TITLES = 6;
const HISTORY = JSON.parse(document.querySelector("#history")?.textContent ?? "{}");

/** @param {Record<string, string>} fields */
function draftOf({ subreddit, time, text, scores, link_karma, comment_karma, age_days }) {
  const body = text.trim();
  const link = /^https?:\/\/\S+$/.test(body) ? URL.parse(body) : null;
  const figures = Object.entries({ link_karma, comment_karma, age_days }).filter(([, typed]) => typed);
  const recent = scores.replace(/(?<=\d),(?=\d{3}\b)/g, "").match(/-?\d+/g) ?? [];
  return {
    site: "reddit",
    subreddit: subreddit.trim().toLowerCase().replace(/^\/?r\/|\/$/g, ""),
    created_utc: new Date(time).getTime() / 1000,
    ...(link ? { is_self: false, domain: link.hostname } : { is_self: true, body }),
    author: {
      recent_scores: recent.map(Number),
      ...Object.fromEntries(figures.map(([name, typed]) => [name, Number(typed)])),
    },
  };
}

/** @param {string} subreddit */
function dataNote(subreddit) {
  if (!Object.hasOwn(HISTORY, subreddit)) {
    return `r/${subreddit} is not in the data, so there is no count, and the ranking rests on other subreddits. To add it, see “baitlens reddit”.`;
  }
  const { posts, first, last } = HISTORY[subreddit];
  const months = Math.round((Date.now() - Date.parse(last)) / (30.4 * 864e5));
  const age = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
  const ago = months < 24 ? age.format(-months, "month") : age.format(-Math.round(months / 12), "year");
  return `Learnt from ${posts.toLocaleString("en")} posts in r/${subreddit}, from ${first} to ${last}. The newest was posted ${ago}.`;
}

/**
 * @param {any} result
 * @param {number} widest
 * @param {boolean} isBest
 */
function candidate({ id, clickbait, engagement }, widest, isBest) {
  const panel = element("section", `panel candidate${isBest ? " best" : ""}`, element("h3", "", id));
  if (engagement.status !== "ok") {
    panel.append(element("p", "quiet", `Not judged. ${engagement.message}`));
    return panel;
  }
  if (engagement.unit) panel.append(element("p", "verdict", range(engagement)));
  panel.append(element("p", "", `Likely to beat ${percent(engagement.score)} of posts there`));
  if (engagement.upvote_ratio) panel.append(element("p", "", `About ${percent(engagement.upvote_ratio)} upvoted`));
  const [level, tone] = LEVELS[clickbait.level];
  panel.append(element("p", tone, level), effectsChart(engagement, widest));
  return panel;
}

/**
 * @param {ReturnType<typeof draftOf>} draft
 * @param {string} title
 */
async function timing(draft, title) {
  const chosen = new Date(draft.created_utc * 1000);
  const monday = chosen.getDate() - ((chosen.getDay() + 6) % 7);
  const items = Array.from({ length: DAYS.length * HOURS }, (_, slot) => {
    const time = new Date(chosen.getFullYear(), chosen.getMonth(), monday, slot);
    return { ...draft, title, created_utc: time.getTime() / 1000 };
  });
  const scores = (await check({ items, signals: ["engagement"] })).map((each) => each.engagement.score);
  const [low, high] = [Math.min(...scores), Math.max(...scores)];
  const verdict =
    high - low < REAL_DIFFERENCE
      ? "The time makes no real difference."
      : `Best around ${slotName(scores.indexOf(high))}: likely to beat ${percent(high)} of posts, against ${percent(low)} at the worst hour.`;
  const heading = element("h2", "", `When to post (${Intl.DateTimeFormat().resolvedOptions().timeZone})`);
  return element("section", "panel", heading, element("p", "", verdict), weekMap(scores));
}

/** @param {Record<string, string>} fields */
async function compare(fields) {
  const titles = [...new Set(fields.titles.split("\n").map((line) => line.trim()))].filter(Boolean);
  if (!titles.length || titles.length > MOST_TITLES) throw new Error("Give one to six titles.");
  const draft = draftOf(fields);
  const items = titles.map((title) => ({ ...draft, id: title, title }));
  const results = await check({ items, signals: ["clickbait", "engagement"], explain: true });

  const judged = results.filter((each) => each.engagement.status === "ok");
  const [first, second] = judged.toSorted((a, b) => b.engagement.score - a.engagement.score);
  const leads = second && first.engagement.score - second.engagement.score >= REAL_DIFFERENCE;
  const effects = judged.flatMap((each) => each.engagement.reasons).map(({ effect }) => Math.abs(effect));
  const summary = element("section", "panel", element("p", "quiet", dataNote(draft.subreddit)));
  if (second) {
    const among = judged.length > 2 ? "the best two" : "these titles";
    const verdict = leads ? `“${first.id}” is likely to do best` : `No real difference between ${among}`;
    summary.prepend(element("p", "verdict", verdict));
  }
  const cards = results.map((each) => candidate(each, Math.max(0.05, ...effects), leads && each === first));
  return [summary, element("div", "columns", ...cards), ...(first ? [await timing(draft, first.id)] : [])];
}

const when = /** @type {HTMLInputElement} */ (document.querySelector("[name=time]"));
when.value ||= new Date(Date.now() - new Date().getTimezoneOffset() * 6e4).toISOString().slice(0, 16);
showOnSubmit(compare);
