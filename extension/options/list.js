import { el } from '../common/dom.js';
import { t } from '../common/i18n.js';
import { actionButton } from '../pages/controls.js';

// Mute lists reach many thousands; the rest is found by searching.
const MOST_SHOWN = 50;
const FEWEST_TO_SEARCH = 8;

/** @typedef {{name: string, note: string, remove: () => unknown}} Entry */

/**
 * Makes a searchable list whose entries can be taken off it.
 * @param {HTMLElement} container
 * @param {string} kind Names its strings: `KIND_remove` and `KIND_search`.
 * @returns {(entries: Entry[]) => void} Shows the entries.
 */
export function entryList(container, kind) {
  /** @type {Entry[]} */
  let all = [];
  const label = t(`${kind}_search`);
  const search = el('input', { type: 'search', placeholder: label, 'aria-label': label });
  const rows = el('ul');
  const rest = el('p', { class: 'note', role: 'status' });

  /** @param {Entry} entry */
  function row({ name, note, remove }) {
    const action = t(`${kind}_remove`);
    const onClick = () => {
      // The button is about to go, and the keyboard must not lose its place.
      container.focus({ preventScroll: true });
      remove();
    };
    const words = el('span', {}, el('bdi', {}, name), el('span', { class: 'note' }, note));
    return el('li', { class: 'row' }, words, actionButton(action, onClick, `${action} ${name}`));
  }

  function render() {
    search.hidden = all.length < FEWEST_TO_SEARCH;
    const wanted = search.hidden ? '' : search.value.trim().toLowerCase();
    const found = all.filter(({ name }) => name.toLowerCase().includes(wanted));
    rows.replaceChildren(...found.slice(0, MOST_SHOWN).map(row));
    const shown = rows.childElementCount;
    rest.hidden = shown === all.length;
    rest.textContent = t('list_shown', shown, all.length.toLocaleString(t('language')));
    container.hidden = all.length === 0;
  }

  search.addEventListener('input', render);
  Object.assign(container, { className: 'list stack', tabIndex: -1, hidden: true });
  container.append(search, rows, rest);
  return (entries) => {
    all = entries;
    render();
  };
}
