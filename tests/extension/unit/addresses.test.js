import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isPrivateHost, patternCovers, serverPattern, siteName } from '../../../extension/common/hosts.js';
import { cannotBeStory, looksLikeStory } from '../../../extension/sites/news/addresses.js';

test('home and office hosts are private', () => {
  const hosts = [
    'localhost',
    'nas',
    'nas.local',
    'wiki.corp.',
    '10.1.2.3',
    '[::1]',
    'post.example',
    'local.example',
  ];
  assert.deepEqual(
    hosts.filter((host) => !isPrivateHost(host)),
    ['post.example', 'local.example'],
  );
});

test('a site has one name on desktop and mobile', () => {
  const hosts = ['www.youtube.com', 'm.youtube.com', 'old.reddit.com', 'news.google.com', 'm.example'];
  assert.deepEqual(hosts.map(siteName), [
    'youtube.com',
    'youtube.com',
    'reddit.com',
    'news.google.com',
    'm.example',
  ]);
});

test('a pattern covers subdomains but not look-alikes', () => {
  const hosts = ['post.example', 'www.post.example', 'compost.example'];
  assert.deepEqual(
    hosts.map((host) => patternCovers('*://*.post.example/*', host)),
    [true, true, false],
  );
  assert.ok(patternCovers('<all_urls>', 'post.example'));
});

test('access to a server is asked for without its port', () => {
  assert.equal(serverPattern('http://nas.example:8737/baitlens'), 'http://nas.example/*');
});

test('stories are told from profiles, goods, ads and records', () => {
  const url = (path) => new URL(path, 'https://post.example');
  for (const path of [
    '/2026/03/ferry',
    '/local/storm-closes-coast-road',
    '/topic/sea/storm-closes-coast-road',
  ]) {
    assert.ok(looksLikeStory(url(path)), path);
  }
  for (const path of [
    '/',
    '/authors/maria-del-carmen-ortiz',
    '/products/a-very-warm-coat',
    '/paidpost/a-bank-you-trust',
  ]) {
    assert.ok(cannotBeStory(url(path)), path);
  }
  assert.ok(!looksLikeStory(url('/view/0b1c2d3e-1111-2222-3333-444455556666')));
});
