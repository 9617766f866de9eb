/** @import { Settings } from '../common/settings.js' */
/** @import { CheckRequest, SignalResult } from '../common/types.js' */
import { SIGNALS } from '../signals/index.js';
import { noteCorrections } from './corrections.js';
import { check } from './server.js';

/** @type {SignalResult} */
const NO_BODY = { status: 'skipped', reason: 'no_body' };

/** @param {Settings} settings */
export function signalsOn({ signalsOff }) {
  return SIGNALS.filter(({ name }) => !signalsOff.includes(name));
}

/**
 * @param {string} serverUrl
 * @param {CheckRequest} request
 * @param {string[]} signals
 * @returns {ReturnType<typeof check>}
 */
async function checkFor(serverUrl, request, signals) {
  if (signals.length === 0) return { results: request.items.map(() => ({})) };
  const outcome = await check(serverUrl, { ...request, signals });
  // An older server lacks a signal that this release knows.
  const isUnknown = 'fault' in outcome && outcome.code === 'unknown_signal';
  return isUnknown ? check(serverUrl, { ...request, signals: undefined }) : outcome;
}

/**
 * Gets the verdicts as this reader wants them: the signals that are on, at the chosen sensitivity,
 * with the reader's corrections.
 * @param {Settings} settings
 * @param {CheckRequest} request
 */
export async function judge(settings, request) {
  const wanted = signalsOn(settings).filter(({ name }) => request.signals?.includes(name) ?? true);
  const isBareTitles = !request.signals && !request.items.some(({ body }) => body);
  const asked = wanted.filter(({ skipsTitles }) => !(skipsTitles && isBareTitles)).map(({ name }) => name);
  const outcome = await checkFor(settings.serverUrl, request, asked);
  if ('fault' in outcome) return outcome;

  const results = outcome.results.map((result) => {
    if (result.error) return { error: result.error };
    const answers = wanted.map(({ name, adjust }) => {
      const answer = asked.includes(name) ? result[name] : NO_BODY;
      return [
        name,
        answer?.status === 'ok' ? { ...answer, ...adjust?.(answer, settings.sensitivity) } : answer,
      ];
    });
    return Object.fromEntries(answers);
  });
  await noteCorrections(request.items, results);
  return { results };
}
