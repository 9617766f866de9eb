/** @import { Check, CheckRequest, Fields, Result } from '../common/types.js' */
import { withinLimits } from '../common/limits.js';
import { ask } from '../common/messages.js';
import { SIGNALS, TEXT_SIGNALS } from '../signals/index.js';
import { Lane } from './lane.js';

const TITLES_A_REQUEST = 40;
// The server will refuse the same request again, however long one waits.
const FINAL_STATUSES = [400, 413, 422];

/**
 * @param {CheckRequest} request
 * @returns {Promise<Result[] | undefined>} Undefined when the server is out of reach.
 */
async function send(request) {
  const reply = await ask('check', { request });
  if (FINAL_STATUSES.includes(reply?.status)) {
    return request.items.map(() => ({ error: { status: 'skipped', message: reply.detail } }));
  }
  return reply?.results;
}

/** Gets the server's answers for items. Bodies are slow, so they never travel with titles. */
export class Checker {
  #titles;
  #bodies;
  #sendsBodies;
  #onChange;
  /** @type {WeakMap<Check, Fields>} What the newest question about an item was. */
  #asked = new WeakMap();

  /**
   * @param {boolean} sendsBodies
   * @param {(check: Check) => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(sendsBodies, onChange, signal) {
    this.#sendsBodies = sendsBodies;
    this.#onChange = onChange;
    this.#titles = new Lane(TITLES_A_REQUEST, (batch) => this.#sendBatch(batch, false), signal);
    this.#bodies = new Lane(1, (batch) => this.#sendBatch(batch, true), signal);
  }

  /** @param {Check} check A new item, or one whose fields have changed. */
  check(check) {
    const fields = this.#fieldsOf(check);
    this.#asked.set(check, fields);
    check.body = fields.body ? 'waiting' : undefined;
    (check.result && fields.body ? this.#bodies : this.#titles).add(check);
  }

  /** @param {Check} check */
  forget(check) {
    this.#asked.delete(check);
    this.#titles.waiting.delete(check);
    this.#bodies.waiting.delete(check);
  }

  retryNow() {
    this.#titles.retryNow();
    this.#bodies.retryNow();
  }

  /**
   * Adds the reasons, which cost too much to get for every item.
   * @param {Check} check
   */
  async explain(check) {
    const { result } = check;
    if (!result || check.isMuted || check.explain === 'waiting' || check.explain === 'done') return;
    const signals = SIGNALS.filter(({ name, hasReasons }) => hasReasons && result[name]?.status === 'ok').map(
      ({ name }) => name,
    );
    if (signals.length === 0) return;
    check.explain = 'waiting';
    const [answer] = (await send({ items: [this.#fieldsOf(check)], signals, explain: true })) ?? [];
    if (check.result !== result) return;
    for (const name of signals) {
      const known = result[name];
      if (known) known.reasons = answer?.[name]?.reasons;
    }
    check.explain = answer ? 'done' : 'failed';
    this.#announce(check);
  }

  /**
   * Has the server fetch and judge the linked article. Nothing else ever sends an address.
   * @param {Check} check
   */
  async checkArticle(check) {
    if (check.fetch === 'waiting') return;
    check.fetch = 'waiting';
    this.#announce(check);
    const item = { ...this.#fieldsOf(check), url: check.item.articleUrl };
    const [answer] = (await send({ items: [item], signals: TEXT_SIGNALS, fetch: true })) ?? [];
    check.fetch = answer ? 'done' : 'failed';
    if (answer && check.result) {
      for (const name of TEXT_SIGNALS)
        check.result[name] &&= answer[name] ?? { status: 'skipped', message: answer.error?.message };
    }
    this.#announce(check);
  }

  /**
   * Keeps the reader's own verdict, in this browser alone.
   * @param {Check} check
   * @param {string} signal
   * @param {0 | 1 | undefined} label Undefined takes it back.
   */
  async correct(check, signal, label) {
    const isKept = await ask('correct', { signal, fields: this.#fieldsOf(check), label });
    const answer = check.result?.[signal];
    if (isKept && answer) answer.correction = label;
    this.#announce(check);
  }

  /** @param {Check} check */
  #fieldsOf({ item: { fields } }) {
    return withinLimits(this.#sendsBodies ? fields : { ...fields, body: undefined });
  }

  /**
   * @param {Check[]} batch
   * @param {boolean} withBodies
   */
  async #sendBatch(batch, withBodies) {
    const asked = batch.map((check) => /** @type {Fields} */ (this.#asked.get(check)));
    const results = await send({
      items: asked.map((fields) => (withBodies ? fields : { ...fields, body: undefined })),
    });
    batch.forEach((check, place) => {
      if (check.dropped || this.#asked.get(check) !== asked[place]) return;
      if (withBodies) check.body = results ? 'done' : 'failed';
      if (results) {
        const fetched =
          check.fetch === 'done' ? TEXT_SIGNALS.map((name) => [name, check.result?.[name]]) : [];
        check.result = { ...results[place], ...Object.fromEntries(fetched) };
        check.explain = undefined;
        if (check.body === 'waiting') this.#bodies.add(check);
      }
      this.#announce(check);
    });
    return results !== undefined;
  }

  /** @param {Check} check */
  #announce(check) {
    if (!check.dropped) this.#onChange(check);
  }
}
