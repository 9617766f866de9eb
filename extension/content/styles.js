import { el } from '../common/dom.js';

const FILES = {
  chip: ['common/colors.css', 'content/chip.css'],
  card: ['common/colors.css', 'content/card.css'],
  highlight: ['content/highlight.css'],
};

/** @type {Map<string, {text: string, sheet: CSSStyleSheet}>} */
const styles = new Map();

/** @param {string} file */
async function readFile(file) {
  return (await fetch(chrome.runtime.getURL(`extension/${file}`))).text();
}

export async function loadStyles() {
  const missing = Object.entries(FILES).filter(([name]) => !styles.has(name));
  await Promise.all(
    missing.map(async ([name, files]) => {
      const text = (await Promise.all(files.map(readFile))).join('\n');
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(text);
      styles.set(name, { text, sheet });
    }),
  );
}

/**
 * Styles a root with a sheet that all share, and that a page's content policy does not block.
 * @param {ShadowRoot | Document} root
 * @param {keyof typeof FILES} name
 * @returns {() => void} Takes the styles off again.
 */
export function applyStyles(root, name) {
  const style = styles.get(name);
  if (!style) throw new Error('Styles are used before they are loaded');
  try {
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, style.sheet];
    return () => (root.adoptedStyleSheets = root.adoptedStyleSheets.filter((sheet) => sheet !== style.sheet));
  } catch {
    // Firefox has kept content scripts from adopting sheets.
    const element = el('style', {}, style.text);
    (root instanceof Document ? root.head : root).append(element);
    return () => element.remove();
  }
}
