import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MASK, postsOf } from '../../../extension/accounts/posts.js';

const sent = (data, name) => postsOf([{ data: { created_utc: 1, ...data } }], name)[0];

test('a name is masked however it is spelled', () => {
  const body = '/u/Sea_Dog, SEA\\_DOG, ?to=%2Fu%2Fsea_dog and https://buysea-dogs.example';
  assert.deepEqual(sent({ body, domain: 'self.u_Sea_Dog' }, 'Sea_Dog'), {
    text: `/u/${MASK}, ${MASK}, ?to=%2Fu%2F${MASK} and https://buy${MASK}s.example`,
    created: 1,
    domain: `self.u_${MASK}`,
  });
});

test('a short name is not cut out of other words', () => {
  assert.equal(sent({ body: 'u_Ant wants ants, u%2Fant' }, 'ant').text, `u_${MASK} wants ants, u%2F${MASK}`);
});

test('a submission is its title and what is left of its text', () => {
  assert.equal(sent({ title: 'Knots', selftext: 'A bowline.' }, 'sailor').text, 'Knots\n\nA bowline.');
  assert.equal(sent({ title: 'Knots', selftext: '[removed]' }, 'sailor').text, 'Knots');
});

test('a text is cut to the limit after masking, and not through an emoji', () => {
  assert.ok(sent({ body: `${'.'.repeat(49_996)}sailor` }, 'sailor').text.endsWith(`.${MASK.slice(0, 4)}`));
  const { text } = sent({ body: `.${'🚤'.repeat(30_000)}` }, 'sailor');
  assert.ok(text.length === 50_000 && text.isWellFormed());
});

test('the newest 30 are sent, whatever is pinned or malformed', () => {
  const dated = Array.from({ length: 35 }, (_, age) => ({ data: { body: 'Ahoy', created_utc: 100 - age } }));
  const times = postsOf([{ data: { title: 'Pinned', created_utc: 5 } }, null, {}, ...dated], 'sailor').map(
    ({ created }) => created,
  );
  assert.deepEqual([times.length, times[0], times.at(-1)], [30, 100, 71]);
});
