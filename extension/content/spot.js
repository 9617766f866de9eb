/**
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 *
 * @typedef {object} Surroundings
 * @property {Box[]} lines The title's visible lines.
 * @property {Box[]} texts Other text around it.
 * @property {Box[]} controls Buttons and icons.
 * @property {Box[]} pictures
 * @property {Box} frame The item's own box.
 * @property {Box} limit Outside this a chip would be cut off.
 * @property {boolean} isRightToLeft
 */

export const GAP = 6;
// Line boxes are taller than their letters, so a slight overlap covers nothing.
const LEEWAY = 2;
const OVERHANG = 12;
const FARTHEST = 160;
const WITHIN_A_GLANCE = 300;

/**
 * @param {Box} a
 * @param {Box} b
 * @returns {Box}
 */
export function intersect(a, b) {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

/** @param {Box} box */
export function area({ left, top, right, bottom }) {
  return Math.max(0, right - left) * Math.max(0, bottom - top);
}

/**
 * @param {Box} box
 * @param {number} by
 * @returns {Box}
 */
function grow({ left, top, right, bottom }, by) {
  return { left: left - by, top: top - by, right: right + by, bottom: bottom + by };
}

/**
 * @param {Box} box
 * @returns {Box}
 */
function mirror({ left, top, right, bottom }) {
  return { left: -right, top, right: -left, bottom };
}

/**
 * The places where a chip could go, best first.
 * @param {Surroundings} surroundings
 * @param {number} width
 * @param {number} height
 */
function candidates({ lines, texts, controls, pictures, frame }, width, height) {
  /** @type {(left: number, top: number) => Box} */
  const at = (left, top) => ({ left, top, right: left + width, bottom: top + height });
  /** @param {Box} line */
  const after = (line) => at(line.right + GAP, (line.top + line.bottom - height) / 2);
  const [first, last] = [lines[0], lines[lines.length - 1]];
  /** @param {Box} spot */
  const distance = (spot) =>
    Math.abs(spot.top - last.top) * (spot.top < first.top - LEEWAY ? 1.5 : 1) +
    Math.max(0, spot.left - last.right - WITHIN_A_GLANCE);
  const nearby = [
    ...[...texts, ...controls].map(after),
    at(last.left, last.bottom + LEEWAY),
    at(frame.right - width, last.bottom + LEEWAY),
    at(frame.right - width, first.top - height),
  ].filter((spot) => distance(spot) < FARTHEST);
  return [
    after(last),
    ...nearby.sort((a, b) => distance(a) - distance(b)),
    ...lines.slice(0, -1).reverse().map(after),
    ...pictures.map((picture) =>
      at(picture.left + GAP, picture.bottom <= first.top ? picture.bottom - height - GAP : picture.top + GAP),
    ),
    at(first.left - width - GAP, (first.top + first.bottom - height) / 2),
    at(frame.right - width, (last.top + last.bottom - height) / 2),
  ];
}

/**
 * Finds room for a chip without moving anything: at the end of the title where it fits, or else
 * in the nearest gap.
 * @param {Surroundings} surroundings
 * @param {{width: number, height: number}} size
 * @returns {{spot: Box, isFree: boolean}} When no place is free, the one that covers least.
 */
export function findSpot(surroundings, size) {
  const { lines, texts, controls, pictures, frame, limit, isRightToLeft } = surroundings;
  if (isRightToLeft) {
    const mirrored = {
      lines: lines.map(mirror),
      texts: texts.map(mirror),
      controls: controls.map(mirror),
      pictures: pictures.map(mirror),
      frame: mirror(frame),
      limit: mirror(limit),
      isRightToLeft: false,
    };
    const { spot, isFree } = findSpot(mirrored, size);
    return { spot: mirror(spot), isFree };
  }

  const obstacles = [...lines, ...texts, ...controls];
  const spots = candidates(surroundings, size.width, size.height);
  /** @type {(spot: Box, boxes: Box[]) => number} */
  const covered = (spot, boxes) => {
    const needed = {
      left: spot.left - GAP / 2,
      top: spot.top + LEEWAY,
      right: spot.right + GAP / 2,
      bottom: spot.bottom - LEEWAY,
    };
    return boxes.reduce((sum, box) => sum + area(intersect(needed, box)), 0);
  };
  /** @type {(spot: Box, box: Box) => number} */
  const outside = (spot, box) => area(spot) - area(intersect(spot, box));
  /** @param {Box} spot */
  const straddled = (spot) => pictures.filter((picture) => outside(spot, picture) > 1);
  /** @type {(spot: Box, overhang: number) => number} */
  const cost = (spot, overhang) =>
    covered(spot, obstacles) +
    covered(spot, straddled(spot)) / 4 +
    outside(spot, grow(frame, overhang)) / 2 +
    4 * outside(spot, grow(limit, 1));

  const free =
    spots.find((spot) => cost(spot, LEEWAY * 2) < 1) ?? spots.find((spot) => cost(spot, OVERHANG) < 1);
  if (free) return { spot: free, isFree: true };
  const costs = spots.map((spot) => cost(spot, OVERHANG));
  return { spot: spots[costs.indexOf(Math.min(...costs))], isFree: false };
}
