import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { axisPositions, roundedRange, standing } from '../../../extension/signals/forecast.js';
import { verdictsOf } from '../../../extension/signals/index.js';

const messages = JSON.parse(
  readFileSync(new URL('../../../_locales/en/messages.json', import.meta.url), 'utf8'),
);
globalThis.chrome = {
  i18n: {
    getMessage: (key, values) =>
      messages[key]?.message.replace(/\$(\d)/g, (_, place) => values[place - 1]) ?? '',
  },
};

const item = { fields: { site: 'news', title: 'A title' }, articleUrl: 'https://post.example/a' };
const NO_BODY = { status: 'skipped', reason: 'no_body' };
const said = (check) =>
  verdictsOf({ item, ...check }).map(({ tone, headline, word }) => [tone, headline, word]);

test('the gravest verdict comes first, and only a flag has a word', () => {
  const result = {
    clickbait: { status: 'ok', level: 'medium' },
    mismatch: { status: 'ok', flagged: true, verdict: 'contradicted' },
    engagement: { status: 'ok', score: 0.9 },
  };
  assert.deepEqual(said({ result }), [
    ['flagged', 'The article contradicts it', 'Contradicted'],
    ['caution', 'Somewhat baity', undefined],
    ['neutral', 'Likely to do well', undefined],
  ]);
});

test('fine, not checked and cannot judge differ in tone, icon and wording', () => {
  const verdicts = [
    { body: 'done', result: { mismatch: { status: 'ok', flagged: false, verdict: 'supported' } } },
    { result: { mismatch: NO_BODY } },
    { body: 'done', result: { mismatch: { status: 'skipped', reason: 'paywall' } } },
  ].map((check) => verdictsOf({ item, ...check })[0]);
  for (const part of ['tone', 'icon', 'headline'])
    assert.equal(new Set(verdicts.map((verdict) => verdict[part])).size, 3);
});

test('a video has no article to speak of', () => {
  assert.deepEqual(said({ item: { fields: { site: 'youtube' } }, result: { mismatch: NO_BODY } }), []);
});

test('an item that the server refuses is said once not to be judged', () => {
  assert.deepEqual(said({ result: { error: { code: 'too_long', message: 'Too long.' } } }), [
    ['unknown', 'Cannot judge', undefined],
  ]);
});

test('a range is rounded outwards and never a single number', () => {
  assert.deepEqual(roundedRange(913, 812_345), [910, 820_000]);
  assert.deepEqual(roundedRange(1, 1), [1, 2]);
  assert.deepEqual(roundedRange(-0.2, 3.4), [0, 4]);
});

test('a count is set against the range once the post is a day old', () => {
  const hours = (count) => count * 3_600_000;
  const standings = [9, 10, 100, 101, undefined].map((count) =>
    standing({ count, postedMs: 0 }, [10, 100], hours(25)),
  );
  assert.deepEqual(standings, ['below', 'within', 'within', 'above', undefined]);
  assert.equal(standing({ count: 9, postedMs: 0 }, [10, 100], hours(23)), 'early');
});

test('the axis holds a count far outside the range', () => {
  const [low, high, actual] = axisPositions([0, 100, 5_000_000]);
  assert.ok(0 < low && low < high && high < actual && actual < 100);
});

test('manipulation names the stronger fault, or both', () => {
  const headlines = [
    [0.7, 0.2],
    [0.3, 0.45],
    [0.6, 0.9],
  ].map(
    ([emotional, argument]) =>
      said({ result: { manipulation: { status: 'ok', flagged: true, emotional, argument } } })[0][1],
  );
  assert.deepEqual(headlines, ['Plays on feelings', 'Argues badly', 'Plays on feelings and argues badly']);
});

test('why a text was not read is said once', () => {
  const german = { status: 'skipped', reason: 'unsupported_language' };
  const tones = (mismatch, manipulation) =>
    said({ body: 'done', result: { mismatch, manipulation } }).map(([tone]) => tone);
  assert.deepEqual(tones(german, german), ['unknown']);
  assert.deepEqual(tones(undefined, german), ['unknown']);
  assert.deepEqual(tones({ status: 'skipped', reason: 'paywall' }, german), ['unknown', 'unchecked']);
});
