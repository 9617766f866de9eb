import assert from 'node:assert/strict';
import { test } from 'node:test';
import { area, findSpot, intersect } from '../../../extension/content/spot.js';
import { themeFor } from '../../../extension/content/theme.js';

const CHIP = { width: 40, height: 18 };
const line = (left, top, right) => ({ left, top, right, bottom: top + 20 });
const frame = { left: 0, top: 0, right: 300, bottom: 60 };
const card = (parts) => ({
  texts: [],
  controls: [],
  pictures: [],
  frame,
  limit: frame,
  isRightToLeft: false,
  ...parts,
});

test("a chip follows the title's last line", () => {
  const { spot, isFree } = findSpot(card({ lines: [line(0, 0, 290), line(0, 20, 100)] }), CHIP);
  assert.deepEqual([spot.left, spot.top, isFree], [106, 21, true]);
});

test('in right-to-left text it follows on the left', () => {
  assert.equal(findSpot(card({ lines: [line(200, 0, 300)], isRightToLeft: true }), CHIP).spot.right, 194);
});

test('after a full line it takes the nearest gap', () => {
  const byline = line(0, 22, 120);
  const { spot, isFree } = findSpot(card({ lines: [line(0, 0, 295)], texts: [byline] }), CHIP);
  assert.ok(isFree && spot.top > 18);
  assert.equal(area(intersect(spot, byline)), 0);
  assert.equal(area(intersect(spot, frame)), area(spot));
});

test('it stays near the title in a card that a picture makes wide', () => {
  const wide = { ...frame, right: 1200 };
  const parts = { lines: [line(0, 0, 295)], texts: [line(0, 22, 120)], pictures: [{ ...wide, left: 310 }] };
  assert.ok(findSpot(card({ ...parts, frame: wide, limit: wide }), CHIP).spot.right < 310);
});

test('it says so when there is no gap', () => {
  assert.equal(findSpot(card({ lines: [0, 20, 40].map((top) => line(0, top, 300)) }), CHIP).isFree, false);
});

test('light text means a dark page, in any colour space', () => {
  const light = ['rgb(241, 241, 241)', 'oklch(0.95 0.01 250)', 'lab(90 0 0)', 'color(display-p3 1 1 1)'];
  const dark = ['rgba(15, 15, 15, 0.9)', 'rgb(0, 0, 238)', 'oklch(0.2 0.01 250)', 'color(srgb 0.1 0.1 0.1)'];
  assert.deepEqual([...light, ...dark].map(themeFor), [
    ...light.map(() => 'dark'),
    ...dark.map(() => 'light'),
  ]);
});
