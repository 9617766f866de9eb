/** @import { Fields } from './types.js' */

const LONGEST_TITLE = 1000;
const LONGEST_BODY = 500_000;

/**
 * Cutting may split an emoji, which the server would refuse.
 * @param {string} text
 * @param {number} length
 */
export function cut(text, length) {
  return text.slice(0, length).toWellFormed();
}

/**
 * Fits an item to the server's limits.
 * @param {Fields} fields
 * @returns {Fields}
 */
export function withinLimits({ title, body, ...rest }) {
  return { ...rest, title: cut(title, LONGEST_TITLE), body: body && cut(body, LONGEST_BODY) };
}
