/** @import { Settings } from './settings.js' */
/** @import { Source } from './types.js' */
import { DEFAULTS, FORMAT, isValidSetting } from './settings.js';
import { isSource } from './sources.js';

const KIND = 'baitlens-settings';
// A file from someone else must not be able to redirect what is read, or to widen it to private windows.
const LOCAL_ONLY = ['serverUrl', 'privateWindows'];

/** @param {object} settings */
function portable(settings) {
  return Object.entries(settings).filter(
    ([name]) => Object.hasOwn(DEFAULTS, name) && !LOCAL_ONLY.includes(name),
  );
}

/**
 * @param {Settings} settings
 * @param {Source[]} muted
 */
export function writeSettingsFile(settings, muted) {
  const file = { kind: KIND, format: FORMAT, settings: Object.fromEntries(portable(settings)), muted };
  return `${JSON.stringify(file, null, 2)}\n`;
}

/**
 * Takes a file whole or not at all.
 * @param {string} text
 * @returns {{changes: Partial<Settings> & {muted: Source[]}} | {problem: 'foreign' | 'newer' | 'damaged'}}
 */
export function readSettingsFile(text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    return { problem: 'foreign' };
  }
  if (file?.kind !== KIND || !Number.isInteger(file.format)) return { problem: 'foreign' };
  if (file.format > FORMAT) return { problem: 'newer' };
  const { settings, muted } = file;
  const isSound =
    settings?.constructor === Object &&
    portable(settings).every(([name, value]) => isValidSetting(name, value)) &&
    Array.isArray(muted) &&
    muted.every(isSource);
  if (!isSound) return { problem: 'damaged' };
  const changes = Object.fromEntries([...portable(DEFAULTS), ...portable(settings)]);
  return { changes: { ...changes, muted: muted.map(({ kind, name }) => ({ kind, name })) } };
}
