/** @import { Connection, Fault } from '../common/types.js' */
import { el } from '../common/dom.js';
import { commandFor, describeFault, FAILED_STEP, STEPS } from '../common/faults.js';
import { serverPattern } from '../common/hosts.js';
import { t } from '../common/i18n.js';
import { icon } from '../signals/icons.js';
import { actionButton, say } from './controls.js';

const STEP_LOOKS = /** @type {const} */ ({
  passed: { tone: 'fine', shape: 'check' },
  failed: { tone: 'flagged', shape: 'cross' },
  untried: { tone: 'neutral', shape: 'dash' },
});

/**
 * @param {HTMLElement} status
 * @param {Connection} connection
 */
export function sayConnection(status, connection) {
  const { serverUrl } = connection;
  if ('fault' in connection) say(status, 'flagged', describeFault(connection, serverUrl));
  else say(status, 'fine', t('server_connected', serverUrl.replace(/^https?:\/\//, ''), connection.version));
}

/** @param {Connection} connection */
export function stepList(connection) {
  const failed = 'fault' in connection ? STEPS.indexOf(FAILED_STEP[connection.fault]) : STEPS.length;
  const steps = STEPS.map((step, place) => {
    const state = place < failed ? 'passed' : place === failed ? 'failed' : 'untried';
    const { tone, shape } = STEP_LOOKS[state];
    const name = step === 'token' && state === 'passed' && !connection.isPaired ? 'no_token' : step;
    return el('li', { 'data-tone': tone }, icon(shape, t(`step_${state}`)), t(`step_${name}`));
  });
  return el('ol', { class: 'steps' }, ...steps);
}

/**
 * The button or command that mends a fault, if one does.
 * @param {Fault & {serverUrl: string}} connection
 * @param {() => void} testAgain
 */
export function remedy(connection, testAgain) {
  if (connection.fault === 'permission') {
    const origins = [serverPattern(connection.serverUrl)];
    const allow = actionButton(t('server_allow'), () =>
      chrome.permissions.request({ origins }).then(testAgain),
    );
    return el('div', { class: 'buttons' }, allow);
  }
  const command = commandFor(connection, connection.serverUrl);
  if (!command) return undefined;
  const copy = actionButton(t('copy'), async (button) => {
    await navigator.clipboard.writeText(command);
    button.textContent = t('copied');
  });
  return el('div', { class: 'row command' }, el('code', {}, command), copy);
}
