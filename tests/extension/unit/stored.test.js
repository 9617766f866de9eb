import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readSettingsFile, writeSettingsFile } from '../../../extension/common/settings-file.js';
import { DEFAULTS, loadSettings } from '../../../extension/common/settings.js';
import { outletAt, sourceKey } from '../../../extension/common/sources.js';

// Every later release must open this as it stands.
const FORMAT_1 = {
  kind: 'baitlens-settings',
  format: 1,
  settings: {
    sitesOff: ['bbc.com'],
    signalsOff: ['engagement'],
    sensitivity: 'more',
    chips: 'flagged',
    bait: 'dim',
  },
  muted: [{ kind: 'subreddit', name: 'r/sailing' }],
};
const read = (changes) => readSettingsFile(JSON.stringify({ ...FORMAT_1, ...changes }));

test('a file of the first format opens, and is written back with the settings added since', () => {
  const settings = { ...FORMAT_1.settings, checksAccounts: true };
  assert.deepEqual(read({}), { changes: { ...settings, muted: FORMAT_1.muted } });
  assert.deepEqual(JSON.parse(writeSettingsFile({ ...DEFAULTS, ...FORMAT_1.settings }, FORMAT_1.muted)), {
    ...FORMAT_1,
    settings,
  });
});

test('a file cannot change the server, or open private windows', () => {
  const { changes } = read({ settings: { serverUrl: 'http://other.example', privateWindows: true } });
  assert.deepEqual([changes.serverUrl, changes.privateWindows], [undefined, undefined]);
});

test('foreign, newer and damaged files are told apart', () => {
  const outcomes = [
    readSettingsFile('null'),
    readSettingsFile('<html>'),
    read({ format: 2 }),
    read({ settings: { bait: 'burn' } }),
    read({ settings: null }),
    read({ muted: [{ kind: 'channel' }] }),
  ];
  assert.deepEqual(
    outcomes.map(({ problem }) => problem),
    ['foreign', 'foreign', 'newer', 'damaged', 'damaged', 'damaged'],
  );
});

test('a stored value that this release does not know reads as the default', async () => {
  globalThis.chrome = { storage: { local: { get: async () => ({ bait: 'blur', chips: 'flagged' }) } } };
  assert.deepEqual(await loadSettings(), { ...DEFAULTS, chips: 'flagged' });
});

test('an outlet is named by its registrable domain', () => {
  const hosts = [
    'www1.post.example',
    'amp.bbc.co.uk',
    'anna.substack.com',
    'www.gov.uk',
    'video.com.example',
  ];
  assert.deepEqual(
    [...hosts, 'www.welt.de', 'www.coco.de', 'news.rtl.fr'].map((host) => outletAt(host).name),
    [
      'post.example',
      'bbc.co.uk',
      'anna.substack.com',
      'gov.uk',
      'com.example',
      'welt.de',
      'coco.de',
      'rtl.fr',
    ],
  );
});

test('a channel is the same in any case and with any apostrophe', () => {
  const keys = ["Sam's Knots", 'SAM’S KNOTS', 'Sams Knots'].map((name) =>
    sourceKey({ kind: 'channel', name }),
  );
  assert.deepEqual([keys[0] === keys[1], keys[0] === keys[2]], [true, false]);
});
