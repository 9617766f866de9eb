import assert from 'node:assert/strict';
import { test } from 'node:test';
import { placeCard } from '../../../extension/card/place.js';

const SCREEN = { width: 1000, height: 700 };
const chipAt = (left, top) => ({ left, top, right: left + 40, bottom: top + 18 });
const cardOf = (height) => ({ width: 350, height });

test('the card takes the first side on which it is whole', () => {
  const cases = [
    [100, 50, 300],
    [100, 600, 300],
    [100, 340, 500],
    [900, 340, 500],
  ];
  const sides = cases.map(([left, top, height]) => placeCard(chipAt(left, top), cardOf(height), SCREEN).side);
  assert.deepEqual(sides, ['below', 'above', 'right', 'left']);
});

test('it stays on screen wherever the chip is and however long the card', () => {
  for (const x of [0, 480, 960]) {
    for (const y of [0, 340, 682]) {
      for (const height of [100, 500, 2000]) {
        const { left, top, maxHeight } = placeCard(chipAt(x, y), cardOf(height), SCREEN);
        assert.ok(left >= 0 && left + 350 <= SCREEN.width, `${x} ${y} ${height}`);
        assert.ok(top >= 0 && top + Math.min(height, maxHeight) <= SCREEN.height, `${x} ${y} ${height}`);
      }
    }
  }
});

test('it does not jump from under the pointer when it grows', () => {
  assert.equal(placeCard(chipAt(100, 500), cardOf(400), SCREEN, 'below').side, 'below');
});
