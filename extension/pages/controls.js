import { el } from '../common/dom.js';

/**
 * @param {string} text
 * @param {(button: HTMLButtonElement) => unknown} onClick
 * @param {string} [name] For a screen reader, where the text alone does not say what it acts on.
 */
export function actionButton(text, onClick, name) {
  const button = el('button', { type: 'button', ...(name && { 'aria-label': name }) }, text);
  button.addEventListener('click', () => onClick(button));
  return button;
}

/**
 * @param {HTMLElement} status
 * @param {'neutral' | 'fine' | 'caution' | 'flagged'} tone
 * @param {string} text
 */
export function say(status, tone, text) {
  status.dataset.tone = tone;
  // A screen reader would repeat the same words.
  if (status.textContent !== text) status.textContent = text;
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  el('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
