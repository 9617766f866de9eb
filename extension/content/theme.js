/**
 * Tells a dark page by its light text, which holds for any site's way of switching themes.
 * @param {string} textColor A computed colour.
 * @returns {'light' | 'dark'}
 */
export function themeFor(textColor) {
  const [first = 0, second = 0, third = 0] = textColor.match(/(?<![a-z\d])[\d.]+/g)?.map(Number) ?? [];
  let lightness = 0.3 * first + 0.59 * second + 0.11 * third;
  if (textColor.startsWith('rgb')) lightness /= 255;
  else if (textColor.startsWith('ok')) lightness = first - 0.05;
  else if (textColor.startsWith('l')) lightness = first / 100;
  return lightness > 0.58 ? 'dark' : 'light';
}

/** @param {Element} element */
export function themeOf(element) {
  return themeFor(getComputedStyle(element).color);
}

/**
 * @param {() => void} listener Called when the page may have switched themes.
 * @param {AbortSignal} signal
 */
export function onThemeChange(listener, signal) {
  const observer = new MutationObserver(listener);
  for (const root of [document.documentElement, document.body]) {
    observer.observe(root, {
      attributeFilter: ['class', 'dark', 'data-theme', 'data-color-scheme', 'data-color-mode'],
    });
  }
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', listener, { signal });
  signal.addEventListener('abort', () => observer.disconnect());
}
