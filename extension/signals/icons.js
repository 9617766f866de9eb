const SVG = 'http://www.w3.org/2000/svg';
const PAGE = 'M3 1.5h10v13H3z';
const SPEECH = 'M1.75 2h12.5v9.5H7.5l-3.25 3v-3h-2.5z';

/** Strokes on a grid of 16. Each state has a shape of its own, so none depends on colour. */
const PATHS = {
  check: 'M3 8.5l3.5 3.5L13 4.5',
  cross: 'M4 4l8 8M12 4l-8 8',
  dash: 'M4.5 8h7',
  hook: 'M11 4.5v6a3.75 3.75 0 0 1-7.5 0V7.5L6 10M11 4.5a1.5 1.5 0 1 0 0-3 1.5 1.5 0 0 0 0 3',
  page: `${PAGE}M6 6h4M6 9.5h4`,
  pageBacked: `${PAGE}M5.75 8.25l1.6 1.75 2.9-3.75`,
  pageDoubted: `${PAGE}M8 4.75v3.5M8 11.25v.01`,
  pageFlagged: `${PAGE}M6 6l4 4M10 6l-4 4`,
  speech: SPEECH,
  speechFlagged: `${SPEECH}M8 4.5v2.25M8 9.1v.01`,
  lens: 'M7 11.5a4.5 4.5 0 1 0 0-9 4.5 4.5 0 0 0 0 9M10.5 10.5L14 14',
  robot: 'M2.5 5.5h11v8.5h-11zM8 5.5V2M5.75 9v1M10.25 9v1',
  barsUp: 'M3.5 13V9.5M8 13V6.25M12.5 13V3',
  barsFlat: 'M3.5 13V9.5M8 13V6.25M12.5 13v-.01',
  barsDown: 'M3.5 13V9.5M8 13v-.01M12.5 13v-.01',
  question: 'M5 5.5a3 3 0 1 1 4.5 2.6C8.5 8.7 8 9.2 8 10.25M8 13.5v.01',
  reader: 'M8 7.5a2.75 2.75 0 1 0 0-5.5 2.75 2.75 0 0 0 0 5.5M2.75 14a5.25 4 0 0 1 10.5 0',
  raises: 'M8 13V3M3.5 7.5L8 3l4.5 4.5',
  lowers: 'M8 3v10M3.5 8.5L8 13l4.5-4.5',
};

/** @typedef {keyof typeof PATHS} IconName */

/**
 * @param {IconName} name
 * @param {string} [label] For an icon that says something that the text beside it does not.
 */
export function icon(name, label) {
  const svg = document.createElementNS(SVG, 'svg');
  const attributes = {
    viewBox: '0 0 16 16',
    fill: 'none',
    stroke: 'currentColor',
    'stroke-width': name.startsWith('bars') ? '2.5' : '1.75',
    'stroke-linecap': 'round',
    'stroke-linejoin': 'round',
    ...(label ? { role: 'img', 'aria-label': label } : { 'aria-hidden': 'true' }),
  };
  for (const [attribute, value] of Object.entries(attributes)) svg.setAttribute(attribute, value);
  svg.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', PATHS[name]);
  return svg;
}
