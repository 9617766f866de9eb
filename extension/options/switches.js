/** @import { Settings } from '../common/settings.js' */
import { byId, el } from '../common/dom.js';
import { t } from '../common/i18n.js';
import { CHOICES, saveSettings, setSwitch } from '../common/settings.js';
import { SIGNALS } from '../signals/index.js';

/** @param {string} name */
function signalSwitch(name) {
  const input = el('input', { id: `signal-${name}`, type: 'checkbox', role: 'switch' });
  input.addEventListener('change', () => setSwitch('signalsOff', name, input.checked));
  const note = el('span', { class: 'note' }, t(`signal_${name}_note`));
  return el('label', { class: 'row' }, el('span', {}, t(`signal_${name}`), note), input);
}

/**
 * @param {string} name
 * @param {readonly string[]} values
 */
function choice(name, values) {
  const segments = values.map((value) => {
    const input = el('input', { id: `${name}-${value}`, type: 'radio', name, value });
    input.addEventListener('change', () => saveSettings({ [name]: value }));
    return el('label', {}, input, t(`choice_${name}_${value}`));
  });
  return el(
    'div',
    { class: 'row choice', role: 'radiogroup', 'aria-label': t(`choice_${name}`) },
    el('span', {}, t(`choice_${name}`), el('span', { class: 'note' }, t(`choice_${name}_note`))),
    el('div', { class: 'segments' }, ...segments),
  );
}

/** @returns {(settings: Settings) => void} Sets the switches and choices. */
export function addSwitches() {
  const privateWindows = byId('private-windows', HTMLInputElement);
  privateWindows.addEventListener('change', () => saveSettings({ privateWindows: privateWindows.checked }));
  const accounts = byId('checks-accounts', HTMLInputElement);
  accounts.addEventListener('change', () => saveSettings({ checksAccounts: accounts.checked }));
  byId('signals', HTMLElement).append(...SIGNALS.map(({ name }) => signalSwitch(name)));
  byId('choices', HTMLElement).append(
    ...Object.entries(CHOICES).map(([name, values]) => choice(name, values)),
  );
  return (settings) => {
    privateWindows.checked = settings.privateWindows;
    accounts.checked = settings.checksAccounts;
    for (const { name } of SIGNALS)
      byId(`signal-${name}`, HTMLInputElement).checked = !settings.signalsOff.includes(name);
    for (const [name, value] of Object.entries(settings))
      if (name in CHOICES) byId(`${name}-${value}`, HTMLInputElement).checked = true;
  };
}
