/** @import { Box } from '../content/spot.js' */

const GAP = 6;
const EDGE = 8;
const INDENT = 16;

/** @typedef {'below' | 'above' | 'right' | 'left'} Side */
/** @typedef {{width: number, height: number}} Size */

/**
 * Where the card goes: on screen, never over its chip, and whole if any side has the room.
 * @param {Box} chip
 * @param {Size} card With its height uncut.
 * @param {Size} screen
 * @param {Side} [keep] A side not to leave, as the pointer is on the card.
 */
export function placeCard(chip, card, screen, keep) {
  const fullHeight = screen.height - 2 * EDGE;
  const needed = card.width + GAP + EDGE;
  const room = {
    below: screen.height - chip.bottom - GAP - EDGE,
    above: chip.top - GAP - EDGE,
    right: screen.width - chip.right >= needed ? fullHeight : 0,
    left: chip.left >= needed ? fullHeight : 0,
  };
  const sides = /** @type {Side[]} */ (Object.keys(room));
  const roomiest = sides.reduce((best, other) => (room[other] > room[best] ? other : best));
  const side = keep ?? sides.find((name) => room[name] >= card.height) ?? roomiest;
  const height = Math.min(card.height, room[side]);
  const alongX = Math.max(EDGE, Math.min(chip.left - INDENT, screen.width - card.width - EDGE));
  const alongY = Math.max(EDGE, Math.min(chip.top - INDENT, screen.height - height - EDGE));
  const [left, top] = {
    below: [alongX, chip.bottom + GAP],
    above: [alongX, chip.top - GAP - height],
    right: [chip.right + GAP, alongY],
    left: [chip.left - GAP - card.width, alongY],
  }[side];
  return { side, left, top, maxHeight: room[side] };
}
