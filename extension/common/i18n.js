/**
 * @param {string} key A name in `_locales`.
 * @param {...(string | number)} values
 * @returns {string} Empty for an unknown key.
 */
export function t(key, ...values) {
  return chrome.i18n.getMessage(key, values.map(String));
}

/** Fills in the `data-text` elements of one of the extension's own pages. */
export function translatePage() {
  document.documentElement.lang = t('language');
  for (const element of document.querySelectorAll('[data-text]')) {
    element.textContent = t(element.getAttribute('data-text') ?? '');
  }
}
