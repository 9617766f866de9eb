import { el } from './dom.js';

const FILES = {
  chip: ['common/colors.css', 'content/chip.css'],
  card: ['common/colors.css', 'card/card.css'],
  highlight: ['card/highlight.css'],
  notice: ['common/colors.css', 'bait/notice.css'],
  account: ['accounts/button.css'],
  bait: ['bait/bait.css'],
};

/** @typedef {keyof typeof FILES} StyleName */

/** @type {Map<string, string>} */
const texts = new Map();
/** @type {Map<string, CSSStyleSheet>} Parsed on first use. */
const sheets = new Map();

/** @param {...StyleName} names To be awaited before they are applied. */
export async function loadStyles(...names) {
  const missing = [...new Set(names.flatMap((name) => FILES[name]))].filter((file) => !texts.has(file));
  await Promise.all(
    missing.map(async (file) => {
      const response = await fetch(chrome.runtime.getURL(`extension/${file}`));
      texts.set(file, await response.text());
    }),
  );
}

/** @param {StyleName} name */
const textOf = (name) => FILES[name].map((file) => texts.get(file)).join('\n');

/** @param {StyleName} name */
function sheetOf(name) {
  let sheet = sheets.get(name);
  if (!sheet) {
    sheets.set(name, (sheet = new CSSStyleSheet()));
    sheet.replaceSync(textOf(name));
  }
  return sheet;
}

/**
 * Styles a root with a sheet that all share, and that a page's content policy does not block.
 * @param {ShadowRoot | Document} root
 * @param {StyleName} name
 * @returns {() => void} Takes the styles off again.
 */
export function applyStyles(root, name) {
  try {
    const sheet = sheetOf(name);
    root.adoptedStyleSheets.push(sheet);
    return () => {
      const place = root.adoptedStyleSheets.indexOf(sheet);
      if (place >= 0) root.adoptedStyleSheets.splice(place, 1);
    };
  } catch {
    // Firefox has kept content scripts from adopting sheets.
    const element = el('style', { 'data-baitlens-part': '' }, textOf(name));
    (root instanceof Document ? root.head : root).append(element);
    return () => element.remove();
  }
}

/**
 * Puts content in an open shadow root, out of reach of the page's styles.
 * @param {HTMLElement} host
 * @param {StyleName} name
 * @param {Node} content
 */
export function fillShadow(host, name, content) {
  const root = host.attachShadow({ mode: 'open' });
  applyStyles(root, name);
  root.append(content);
}
