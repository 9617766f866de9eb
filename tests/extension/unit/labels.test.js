import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseAge } from '../../../extension/sites/ages.js';
import { parseCount, parseDuration } from '../../../extension/sites/counts.js';

const COUNTS = [
  ['en', '1.6M views', 1_600_000],
  ['en', '14,748,479 views', 14_748_479],
  ['en', '1 view', 1],
  ['en', '1.2B', 1_200_000_000],
  ['en', 'No views', undefined],
  ['en', '12 members', 12],
  ['en', '1.5 unheard-of views', undefined],
  ['en-GB', '14m views', 14_000_000],
  ['en-IN', '4.2 lakh views', 420_000],
  ['en-IN', '24,16,62,162 views', 241_662_162],
  ['fr', '6,5\u00a0k\u00a0vues', 6500],
  ['fr', '1,2 Md de vues', 1_200_000_000],
  ['fr', '14\u202f748 vues', 14_748],
  ['de', '1,2 Mio. Aufrufe', 1_200_000],
  ['de', '12.345 Aufrufe', 12_345],
  ['es', '1,2 mil visualizaciones', 1200],
  ['es', '1,2 M de visualizaciones', 1_200_000],
  ['pt-BR', '3 mi de visualizações', 3_000_000],
  ['pl', '477 tys. wyświetleń', 477_000],
  ['ru', '1,5 млрд просмотров', 1_500_000_000],
  ['tr', '12 B görüntüleme', 12_000],
  ['id', '1,2 M x ditonton', 1_200_000_000],
  ['ja', '3.9万回視聴', 39_000],
  ['ja', '958回視聴', 958],
  ['ko', '조회수 1.2억회', 120_000_000],
  ['zh-CN', '12万次观看', 120_000],
  ['hi', '4.2 लाख व्यू', 420_000],
  ['ar', '١٢ ألف مشاهدة', 12_000],
  ['en', '8 tys. wyświetleń', 8000],
  ['', '48K views', 48_000],
];

for (const [language, label, count] of COUNTS) {
  test(`"${label}" in "${language}" counts ${count}`, () => assert.equal(parseCount(label, language), count));
}

const AGES = [
  ['en', '5 years ago', 1825],
  ['en', 'Streamed 3 weeks ago', 21],
  ['en', '1 month ago', 30],
  ['en', '2mo ago', 60],
  ['en', '6 hours ago', 0.25],
  ['en', '1.6M views', undefined],
  ['en', '158 watching', undefined],
  ['fr', 'il y a 3 heures', 0.125],
  ['de', 'vor 2 Tagen', 2],
  ['pl', '2 tygodnie temu', 14],
  ['ru', '5 лет назад', 1825],
  ['ja', '12 年前', 4380],
  ['ja', '3 か月前', 90],
];

for (const [language, label, days] of AGES) {
  test(`"${label}" is ${days} days`, () => assert.equal(parseAge(label, language), days));
}

test('durations are read, and other badges are not', () => {
  assert.deepEqual(['3:27', '1:02:03', 'LIVE', '4K', '12 videos'].map(parseDuration), [
    207,
    3723,
    undefined,
    undefined,
    undefined,
  ]);
});
