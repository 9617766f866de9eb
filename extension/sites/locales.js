// Tried after the page's own language, for labels that arrive in another one.
const FALLBACK_LOCALES = ['en', 'en-IN', 'es', 'pt', 'fr', 'de', 'pl', 'ru', 'ja', 'ko', 'zh', 'hi'];

/**
 * Makes a look-up that tries the page's language first, and builds each language's table once.
 * @template Table
 * @param {(locale: string) => Table} buildTable
 */
export function localeLookup(buildTable) {
  /** @type {Map<string, Table>} */
  const tables = new Map();
  /**
   * @param {string} language
   * @param {(table: Table) => number | undefined} find
   */
  return (language, find) => {
    for (const locale of [validLocale(language), ...FALLBACK_LOCALES]) {
      const table = tables.get(locale) ?? buildTable(locale);
      tables.set(locale, table);
      const found = find(table);
      if (found !== undefined) return found;
    }
    return undefined;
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
