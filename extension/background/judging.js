/** @import { Settings } from '../common/settings.js' */
/** @import { CheckRequest } from '../common/types.js' */
import { SIGNALS } from '../signals/index.js';
import { noteCorrections } from './corrections.js';
import { check } from './server.js';

/** @param {Settings} settings */
export function signalsOn({ signalsOff }) {
  return SIGNALS.filter(({ name }) => !signalsOff.includes(name));
}

/**
 * Gets the verdicts as this reader wants them: the signals that are on, at the chosen sensitivity,
 * with the reader's corrections.
 * @param {Settings} settings
 * @param {CheckRequest} request
 */
export async function judge(settings, request) {
  const wanted = signalsOn(settings).filter(({ name }) => request.signals?.includes(name) ?? true);
  let outcome = await check(settings.serverUrl, { ...request, signals: wanted.map(({ name }) => name) });
  // An older server lacks a signal that this release knows.
  if ('fault' in outcome && outcome.code === 'unknown_signal')
    outcome = await check(settings.serverUrl, { ...request, signals: undefined });
  if ('fault' in outcome) return outcome;

  const results = outcome.results.map((result) => {
    if (result.error) return { error: result.error };
    const answers = wanted.map(({ name, adjust }) => {
      const answer = result[name];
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
