import { localeLookup, plainLabel } from './locales.js';

// YouTube spells these out in Indian English, where the browser's own data abbreviates them.
const INDIAN_UNITS = /** @type {const} */ ([
  ['lakh', 1e5],
  ['crore', 1e7],
]);
const ENGLISH_UNITS = new Map(Object.entries({ k: 1e3, m: 1e6, b: 1e9 }));
const ENGLISH_ENDING = /^([kmb]?)\s*(?:$|view|subscriber|comment|point|other people)/;
const NUMBER = /\d+(?:[.,'’ ]\d+)*/;
const NO_WORD_BREAK = /[\p{sc=Han}\p{sc=Hangul}\p{sc=Thai}]$/u;

/** Each language's words for thousand, million and so on, from the browser's locale data. */
const findUnit = localeLookup((locale) => {
  /** @type {Map<string, number>} */
  const units = new Map(INDIAN_UNITS);
  for (const compactDisplay of /** @type {const} */ (['short', 'long'])) {
    const format = new Intl.NumberFormat(locale, {
      notation: 'compact',
      compactDisplay,
      numberingSystem: 'latn',
    });
    for (let power = 3; power <= 10; power++) {
      for (const value of [1, 2, 5].map((digit) => digit * 10 ** power)) {
        const parts = format.formatToParts(value);
        const word = plainLabel(partsOf(parts, 'compact').join(' ')).replace(/\.$/, '');
        const shown = Number(partsOf(parts, 'integer').join(''));
        if (word && shown && !units.has(word)) units.set(word, value / shown);
      }
    }
  }
  return [...units].sort(([a], [b]) => b.length - a.length);
});

/**
 * @param {Intl.NumberFormatPart[]} parts
 * @param {string} type
 */
function partsOf(parts, type) {
  return parts.filter((part) => part.type === type).map((part) => part.value);
}

/**
 * @param {string} text
 * @param {string} word
 */
function startsWithWord(text, word) {
  return (
    text.startsWith(word) && (NO_WORD_BREAK.test(word) || !/^[\p{L}\p{M}]/u.test(text.slice(word.length)))
  );
}

/**
 * Reads the first count in a label such as "1.6M views", "6,5 k vues" or "3.9万回視聴".
 * @param {string} label
 * @param {string} language The interface's: "B" is a billion in English and a thousand in Turkish.
 * @returns {number | undefined}
 */
export function parseCount(label, language) {
  const text = plainLabel(label);
  const match = NUMBER.exec(text);
  if (!match) return undefined;
  const rest = text.slice(match.index + match[0].length).trimStart();
  // Building a language's table takes longer than reading a whole page of cards.
  const english = language.startsWith('en') ? ENGLISH_ENDING.exec(rest) : null;
  const unit = english
    ? ENGLISH_UNITS.get(english[1])
    : findUnit(text, language, (units) => units.find(([word]) => startsWithWord(rest, word))?.[1]);
  // A last group of three digits is thousands; a shorter one is a fraction.
  const [, whole, fraction = '0'] = /^(.*?)(?:[.,](\d{1,2}))?$/.exec(match[0]) ?? [];
  // A fraction without a known unit means that the unit was missed, and the count would be far out.
  if (!unit && fraction !== '0') return undefined;
  return Math.round(Number(`${whole.replace(/\D/g, '')}.${fraction}`) * (unit ?? 1));
}

/**
 * @param {string} label Such as "3:27" or "1:02:03".
 * @returns {number | undefined} Seconds.
 */
export function parseDuration(label) {
  const text = plainLabel(label).trim();
  if (!/^\d+([:.]\d\d){1,3}$/.test(text)) return undefined;
  const seconds = [1, 60, 3600, 86_400];
  return text
    .split(/[:.]/)
    .reverse()
    .reduce((sum, part, place) => sum + Number(part) * seconds[place], 0);
}

/**
 * @param {string | null | undefined} value An attribute that holds a plain number.
 * @returns {number | undefined}
 */
export function plainNumber(value) {
  return value && Number.isFinite(Number(value)) ? Number(value) : undefined;
}
