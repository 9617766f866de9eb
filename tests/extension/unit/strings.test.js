import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { FAILED_STEP, STEPS } from '../../../extension/common/faults.js';
import { CHOICES } from '../../../extension/common/settings.js';
import { SIGNALS } from '../../../extension/signals/index.js';

const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');
const messages = JSON.parse(read('_locales/en/messages.json'));
const sources = (ending) =>
  readdirSync(new URL('../../../extension', import.meta.url), { recursive: true })
    .filter((path) => path.endsWith(ending))
    .map((path) => read(`extension/${path}`))
    .join('\n');

test('every string that the code asks for is in _locales', () => {
  const named = [
    ...sources('.js').matchAll(/\bt\('(\w+)'/g),
    ...sources('.html').matchAll(/data-text="(\w+)"/g),
  ];
  const keys = [
    ...named.map(([, key]) => key),
    ...SIGNALS.flatMap(({ name }) => [`signal_${name}`, `signal_${name}_note`]),
    ...Object.keys(FAILED_STEP).map((fault) => `fault_${fault}`),
    ...STEPS.map((step) => `step_${step}`),
    ...Object.entries(CHOICES).flatMap(([name, values]) =>
      ['note', ...values].map((end) => `choice_${name}_${end}`),
    ),
  ];
  assert.ok(named.length > 50);
  assert.deepEqual(
    keys.filter((key) => !(key in messages)),
    [],
  );
});

test('no page has words of its own', () => {
  assert.deepEqual(sources('.html').match(/>[^<>]*\p{L}[^<>]*</gu), null);
});
