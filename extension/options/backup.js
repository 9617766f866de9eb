import { byId } from '../common/dom.js';
import { t } from '../common/i18n.js';
import { loadMuted } from '../common/mutes.js';
import { readSettingsFile, writeSettingsFile } from '../common/settings-file.js';
import { loadSettings, saveSettings } from '../common/settings.js';
import { download, say } from '../pages/controls.js';

const LARGEST_FILE_BYTES = 20_000_000;

/** @param {File} file */
async function importFile(file) {
  const status = byId('import-status', HTMLElement);
  const outcome = readSettingsFile(file.size > LARGEST_FILE_BYTES ? '' : await file.text());
  if ('problem' in outcome) return say(status, 'flagged', t(`import_${outcome.problem}`, file.name));
  await saveSettings(outcome.changes);
  say(status, 'fine', t('import_done', file.name));
}

export function offerBackup() {
  const picker = byId('import-file', HTMLInputElement);
  byId('export', HTMLElement).addEventListener('click', async () =>
    download('baitlens-settings.json', writeSettingsFile(await loadSettings(), await loadMuted())),
  );
  byId('import', HTMLElement).addEventListener('click', () => picker.click());
  picker.addEventListener('change', async () => {
    if (picker.files?.[0]) await importFile(picker.files[0]);
    // Or picking the same file again would do nothing.
    picker.value = '';
  });
}
