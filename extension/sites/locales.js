/**
 * Tried after the page's own language, for labels that arrive in another one. A table takes
 * milliseconds to build, so each language has a sign that a label may be in it.
 * @type {[string, RegExp][]}
 */
const FALLBACK_LOCALES = [
  ['en', /ago|view|watching|subscriber/],
  ['es', /hace|vistas|visualizaci/],
  ['pt', /há|visualizaç/],
  ['fr', /il y a|vue/],
  ['de', /vor |aufruf/],
  ['pl', /temu|wyświetl/],
  ['ru', /[а-я]/],
  ['ja', /[\u3040-\u9fff]/],
  ['ko', /[가-힣]/],
  ['zh', /[\u4e00-\u9fff]/],
  ['hi', /[\u0900-\u0963]/],
];

/**
 * Makes a look-up that tries the page's language first, and builds each language's table once.
 * @template Table
 * @param {(locale: string) => Table} buildTable
 */
export function localeLookup(buildTable) {
  /** @type {Map<string, Table>} */
  const tables = new Map();
  /** @param {string} locale */
  const tableOf = (locale) => {
    const table = tables.get(locale) ?? buildTable(validLocale(locale));
    tables.set(locale, table);
    return table;
  };
  /**
   * @param {string} label As `plainLabel` gives it.
   * @param {string} language
   * @param {(table: Table) => number | undefined} find
   */
  return (label, language, find) => {
    let found = find(tableOf(language));
    for (const [locale, sign] of FALLBACK_LOCALES) {
      if (found === undefined && !language.startsWith(locale) && sign.test(label))
        found = find(tableOf(locale));
    }
    return found;
  };
}

/** @param {string} language */
function validLocale(language) {
  try {
    return Intl.getCanonicalLocales(language)[0];
  } catch {
    return 'en';
  }
}

// The zeros of the Arabic, Persian, Devanagari, Bengali and Burmese digits.
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0x1040];

/**
 * Lower case, with ASCII digits and separators, plain spaces and no direction marks.
 * @param {string} text
 */
export function plainLabel(text) {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/[^\P{Nd}0-9]/gu, (digit) => {
      const code = digit.charCodeAt(0);
      const zero = ZEROS.find((start) => code >= start && code < start + 10);
      return zero === undefined ? digit : String(code - zero);
    })
    .replace(/[\u066b\u066c]/g, ',')
    .toLowerCase();
}
