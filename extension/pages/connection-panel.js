/** @import { Connection } from '../common/types.js' */
import { el } from '../common/dom.js';
import { isThisComputer, serverPattern } from '../common/hosts.js';
import { t } from '../common/i18n.js';
import { ask } from '../common/messages.js';
import { parsePairing } from '../common/pairing.js';
import { DEFAULTS, loadSettings } from '../common/settings.js';
import { remedy, sayConnection, stepList } from './connection-report.js';
import { actionButton, say } from './controls.js';

const RETRY_MS = 2000;
// These end by themselves, or by something done in a terminal.
const PASSING_FAULTS = ['network', 'timeout', 'busy', 'host', 'server_old'];

/** Pairs with a server, and shows which step of the way to it fails. */
export class ConnectionPanel {
  #address = el('input', {
    id: 'server-address',
    type: 'text',
    spellcheck: 'false',
    autocomplete: 'off',
    placeholder: DEFAULTS.serverUrl,
    'aria-describedby': 'server',
  });
  #status = el('p', { id: 'server', class: 'status', role: 'status' });
  #report = el('div', { class: 'stack' });
  #onTested;
  #latestTest = 0;
  #shown = '';

  /**
   * @param {HTMLElement} container
   * @param {(isConnected: boolean) => void} [onTested]
   */
  constructor(container, onTested) {
    this.#onTested = onTested;
    const form = el(
      'form',
      {},
      el('label', { for: this.#address.id }, t('server_address')),
      el('div', { class: 'row' }, this.#address, el('button', { type: 'submit' }, t('server_connect'))),
    );
    form.addEventListener('submit', (event) => {
      event.preventDefault();
      this.#pair();
    });
    container.append(form, this.#status, this.#report);
    this.#start();
  }

  async #start() {
    const { serverUrl } = await loadSettings();
    this.#address.value ||= serverUrl;
    if (this.#latestTest === 0) this.#testAfresh();
  }

  async #pair() {
    const pairing = parsePairing(this.#address.value.trim() || DEFAULTS.serverUrl);
    this.#address.setAttribute('aria-invalid', String(!pairing));
    this.#clear();
    if (!pairing) return say(this.#status, 'flagged', t('server_bad_address', DEFAULTS.serverUrl));
    this.#address.value = pairing.serverUrl;
    // A refusal is saved all the same: the test then names the missing permission.
    await chrome.permissions.request({ origins: [serverPattern(pairing.serverUrl)] }).catch(() => false);
    await ask('pair', pairing);
    await this.#test();
  }

  #clear() {
    this.#latestTest++;
    this.#shown = '';
    this.#report.replaceChildren();
    say(this.#status, 'neutral', t('server_testing'));
  }

  #testAfresh() {
    this.#clear();
    this.#test();
  }

  async #test() {
    const test = ++this.#latestTest;
    /** @type {Connection | undefined} */
    const connection = await ask('test-connection');
    if (test !== this.#latestTest) return;
    if (connection) this.#show(connection);
    if (!connection || ('fault' in connection && PASSING_FAULTS.includes(connection.fault)))
      setTimeout(() => test === this.#latestTest && this.#test(), RETRY_MS);
  }

  /** @param {Connection} connection */
  #show(connection) {
    // Redrawing the same report would take the focus from its buttons.
    const shown = JSON.stringify({ ...connection, retryAfterMs: undefined });
    if (shown === this.#shown) return;
    this.#shown = shown;
    const { protocol, hostname } = new URL(connection.serverUrl);
    const isInTheClear = !('fault' in connection) && protocol === 'http:' && !isThisComputer(hostname);
    const forget = actionButton(t('server_forget'), async () => {
      this.#address.focus();
      await ask('forget-token');
      this.#testAfresh();
    });
    const parts = [
      'fault' in connection && remedy(connection, () => this.#testAfresh()),
      el('div', { class: 'row' }, stepList(connection), connection.isPaired && forget),
      isInTheClear && el('p', { class: 'note' }, t('server_in_the_clear')),
    ];
    sayConnection(this.#status, connection);
    this.#report.replaceChildren(...parts.flatMap((part) => part || []));
    this.#onTested?.(!('fault' in connection));
  }
}
