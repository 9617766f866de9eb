/** @import { Correction } from '../common/types.js' */
import { byId } from '../common/dom.js';
import { t } from '../common/i18n.js';
import { ask } from '../common/messages.js';
import { actionButton, download } from '../pages/controls.js';
import { entryList } from './list.js';

const showList = entryList(byId('corrections', HTMLElement), 'corrections');

/**
 * Each signal trains on a file of its own.
 * @param {string} signal
 * @param {Correction[]} corrections
 */
function exportButton(signal, corrections) {
  const lines = () => corrections.map(({ row }) => `${JSON.stringify(row)}\n`).join('');
  return actionButton(t('corrections_export', t(`signal_${signal}`), corrections.length), () =>
    download(`baitlens-${signal}.jsonl`, lines()),
  );
}

export async function showCorrections() {
  /** @type {Correction[]} */
  const corrections = (await ask('corrections')) ?? [];
  showList(
    corrections.map(({ signal, row }) => ({
      name: row.title,
      note: t('labelled', t(`signal_${signal}`), t(row.label ? 'marked_flagged' : 'marked_fine')),
      remove: () => ask('remove-correction', { signal, row }).then(showCorrections),
    })),
  );
  const bySignal = Map.groupBy(corrections, ({ signal }) => signal);
  byId('correction-exports', HTMLElement).replaceChildren(
    ...[...bySignal].map(([signal, some]) => exportButton(signal, some)),
  );
}
