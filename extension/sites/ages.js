import { localeLookup, plainLabel } from './locales.js';

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const DAYS_IN = [
  ['year', 365],
  ['month', 30],
  ['week', 7],
  ['day', 1],
  ['hour', 1 / 24],
  ['minute', 1 / 1440],
  ['second', 1 / 86_400],
];
const OTHER_AGE_SIGNS = /ago|hace|il y a|vor |temu/;
// Between them these take every plural form.
const SAMPLE_AMOUNTS = [1, 2, 3, 5, 11, 21];

/**
 * The wording without its number, so that "3 days ago" and "12 days ago" are the same.
 * @param {string} label
 */
function wordingOf(label) {
  return plainLabel(label).replace(/\d+/g, '#').replace(/[\s.]/g, '');
}

/** Each language's ways to say "n units ago", from the browser's locale data. */
const findUnit = localeLookup((locale) => {
  /** @type {Map<string, number>} */
  const wordings = new Map();
  for (const style of /** @type {const} */ (['long', 'short', 'narrow'])) {
    const format = new Intl.RelativeTimeFormat(locale, { style });
    for (const [unit, days] of DAYS_IN) {
      for (const amount of SAMPLE_AMOUNTS) {
        const wording = wordingOf(format.format(-amount, unit));
        // Some languages say "two days" in one word, with no number.
        const total = wording.includes('#') ? days : days * amount;
        if (!wordings.has(wording)) wordings.set(wording, total);
      }
    }
  }
  return [...wordings].sort(([a], [b]) => b.length - a.length);
});

/**
 * Reads a label such as "Streamed 3 weeks ago", "il y a 3 heures" or "12 年前".
 * @param {string} label
 * @param {string} language
 * @returns {number | undefined} Days.
 */
export function parseAge(label, language) {
  const text = plainLabel(label);
  // Building a language's table takes longer than reading a whole page of cards.
  const [, amount, unit] = /(\d+) (year|month|week|day|hour|minute|second)s? ago/.exec(text) ?? [];
  if (unit) return Number(amount) * Number(DAYS_IN.find(([name]) => name === unit)?.[1]);
  if (language.startsWith('en') && /^[ -~]*$/.test(text) && !OTHER_AGE_SIGNS.test(text)) return undefined;
  const wording = wordingOf(text);
  const days = findUnit(
    text,
    language,
    (wordings) => wordings.find(([known]) => wording.includes(known))?.[1],
  );
  return days === undefined ? undefined : days * Number(/\d+/.exec(text)?.[0] ?? 1);
}
