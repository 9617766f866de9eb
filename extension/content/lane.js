/** @import { Check } from '../common/types.js' */
import { isOrphaned } from '../common/messages.js';

const GATHER_MS = 30;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 8000;

/** A queue with one request in flight. It rests while the tab is hidden, and outlasts an outage. */
export class Lane {
  /** @type {Set<Check>} */
  waiting = new Set();
  #batchSize;
  #send;
  #signal;
  #isSending = false;
  #retryMs = 0;
  #timer = 0;

  /**
   * @param {number} batchSize
   * @param {(batch: Check[]) => Promise<boolean>} send Resolves to false to have the batch tried again.
   * @param {AbortSignal} signal
   */
  constructor(batchSize, send, signal) {
    this.#batchSize = batchSize;
    this.#send = send;
    this.#signal = signal;
    document.addEventListener('visibilitychange', () => this.retryNow(), { signal });
  }

  /** @param {Check} check */
  add(check) {
    this.waiting.add(check);
    this.#schedule(GATHER_MS);
  }

  retryNow() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#retryMs = 0;
    this.#schedule(0);
  }

  /** @param {number} delay */
  #schedule(delay) {
    if (this.#timer || this.#isSending || this.waiting.size === 0) return;
    this.#timer = setTimeout(() => this.#sendBatch(), delay);
  }

  async #sendBatch() {
    this.#timer = 0;
    if (document.hidden || this.#signal.aborted || isOrphaned() || this.waiting.size === 0) return;
    const batch = this.#nearestFirst().slice(0, this.#batchSize);
    for (const check of batch) this.waiting.delete(check);
    this.#isSending = true;
    const isAnswered = await this.#send(batch);
    this.#isSending = false;
    if (!isAnswered) for (const check of batch) if (!check.dropped && !check.isMuted) this.waiting.add(check);
    this.#retryMs = isAnswered ? 0 : Math.min(LONGEST_RETRY_MS, this.#retryMs * 2 || FIRST_RETRY_MS);
    this.#schedule(this.#retryMs);
  }

  /** After a fast scroll or an outage, what the reader is looking at goes first. */
  #nearestFirst() {
    if (this.waiting.size <= this.#batchSize) return [...this.waiting];
    return [...this.waiting]
      .map((check) => ({
        check,
        distance: Math.abs(check.item.title.getBoundingClientRect().top - innerHeight / 2),
      }))
      .sort((a, b) => a.distance - b.distance)
      .map(({ check }) => check);
  }
}
