import assert from 'node:assert/strict';
import { test } from 'node:test';
import { restAfter } from '../../../extension/background/retry-after.js';
import { versionFault } from '../../../extension/background/versions.js';
import { parsePairing } from '../../../extension/common/pairing.js';

test('an address or a pairing string is read as typed', () => {
  assert.deepEqual(parsePairing(' nas.example:8737/ '), { serverUrl: 'http://nas.example:8737' });
  assert.deepEqual(parsePairing('https://nas.example/lens/?x#token=bl_a-B'), {
    serverUrl: 'https://nas.example/lens',
    token: 'bl_a-B',
  });
});

test('what is neither is refused', () => {
  const typed = [
    '',
    'two words',
    'ftp://nas',
    'http://me:pw@nas',
    '*',
    'bl_alone',
    'nas/$(x)',
    'nas/#token=',
  ];
  assert.deepEqual(typed.filter(parsePairing), []);
});

test('Retry-After is seconds or a date, within bounds', () => {
  const headers = ['5', new Date(9000).toUTCString(), '0', null, 'soon', '999999'];
  assert.deepEqual(
    headers.map((header) => restAfter(header, 0)),
    [5000, 9000, 1000, 1000, 1000, 600_000],
  );
});

test("a server fits from the oldest known version to the end of the extension's major one", () => {
  assert.deepEqual(
    ['0.0.9', 'undefined', '0.10.0', '1.9.0', '2.0.0'].map((server) => versionFault(server, '1.2.0')),
    ['server_old', 'server_old', undefined, undefined, 'server_new'],
  );
});
