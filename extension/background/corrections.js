/** @import { Correction, Fields, Result } from '../common/types.js' */
import { SIGNALS } from '../signals/index.js';
import { read, readAll, write } from './database.js';

/**
 * @param {string} signal
 * @param {Fields} fields
 */
const keyOf = (signal, { site, title }) => JSON.stringify([signal, site, title]);

/**
 * Keeps the reader's own label for an item, with no more of the item than training needs.
 * @param {string} signal
 * @param {Fields} fields
 * @param {0 | 1 | undefined} label Undefined takes it back.
 */
export async function correct(signal, fields, label) {
  const key = keyOf(signal, fields);
  if (label === undefined) return write('corrections', key, undefined);
  const row = SIGNALS.find(({ name }) => name === signal)?.trainingRow?.(fields, label);
  if (!row) throw new Error(`The ${signal} verdict of this item cannot be corrected`);
  const id = crypto.randomUUID();
  const { site, title } = fields;
  /** @type {Correction} */
  const correction = {
    signal,
    markedMs: Date.now(),
    row: { id, site, title, ...row, label, group: id, split: 'train' },
  };
  return write('corrections', key, correction);
}

/** @returns {Promise<Correction[]>} The newest first. */
export async function listCorrections() {
  return (await readAll('corrections')).sort((a, b) => b.markedMs - a.markedMs);
}

/**
 * Notes on each result what the reader has said of it.
 * @param {Fields[]} items
 * @param {Result[]} results
 */
export async function noteCorrections(items, results) {
  const judged = SIGNALS.filter(({ trainingRow }) => trainingRow).flatMap(({ name }) =>
    results.flatMap(({ [name]: answer }, place) =>
      answer?.status === 'ok' ? [{ answer, key: keyOf(name, items[place]) }] : [],
    ),
  );
  const corrections = await read(
    'corrections',
    judged.map(({ key }) => key),
  );
  judged.forEach(({ answer }, place) => (answer.correction = corrections[place]?.row.label));
}
