/** @type {Map<string, string>} Each look-up is slow, and every chip makes several. */
const templates = new Map();

/**
 * @param {string} key A name in `_locales`.
 * @param {...(string | number)} values
 * @returns {string} Empty for an unknown key.
 */
export function t(key, ...values) {
  const template = templates.get(key) ?? chrome.i18n.getMessage(key, ['{0}', '{1}', '{2}']) ?? '';
  templates.set(key, template);
  return template.replace(/\{(\d)\}/g, (_, place) => String(values[place]));
}

/** Fills in the `data-text` elements of one of the extension's own pages. */
export function translatePage() {
  document.documentElement.lang = t('language');
  for (const element of document.querySelectorAll('[data-text]')) {
    element.textContent = t(element.getAttribute('data-text') ?? '');
  }
}
