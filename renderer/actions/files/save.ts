import { type ExportFormat, saveOptions } from '../../../shared/export/options';
import { msg, t } from '../../../shared/language/translate';
import { extensionOf, fileName } from '../../../shared/model/texture-path';
import { ask, pickFile } from '../../state/dialogs';
import { markSaved, showTab, tabOf, useDocument } from '../../state/document';
import { noteRecent } from '../../state/options';
import { runTask, showFailure } from '../../state/task';
import { toast } from '../../state/toasts';
import { startFolder } from './start-folder';
import { documentStem, lossesOf, writeFile } from './write';

/** These all say whether the model was saved. */
export function save(): Promise<boolean> {
  const home = useDocument.getState().file?.home;
  return home ? saveTo(home.path, home.format) : saveAs();
}

export async function saveAs(): Promise<boolean> {
  const { model, file } = useDocument.getState();
  if (!model) return false;
  const own = file?.home?.format ?? saveOptions(model).format;
  const extensions = own === 'x' ? ['x', 'ase'] : ['ase', 'x'];
  const path = await pickFile({
    kind: 'save',
    title: t('Save as'),
    start: `${startFolder()}${documentStem()}.${own}`,
    extensions,
  });
  return path ? saveTo(path, extensionOf(path) === 'ase' ? 'ase' : 'x', true) : false;
}

async function saveTo(path: string, format: ExportFormat, isChosen = false): Promise<boolean> {
  const { model, file, tabId } = useDocument.getState();
  if (!model || !file) return false;
  const name = fileName(path);
  const options = saveOptions(model, format);
  const losses = await runTask(t('Saving {{name}}', { name }), (signal) => lossesOf(model, options, signal)).catch((error) =>
    showFailure(t('{{name}} could not be saved', { name }), error),
  );
  if (!losses) return false;
  if (losses.length) {
    const answer = await ask({
      title: t('{{name}} cannot hold everything', { name }),
      details: losses,
      answers: [msg('Save as…'), msg('Save anyway')],
    });
    if (answer !== 'Save anyway') return answer ? saveAs() : false;
  }
  // Save As has asked about replacing whatever is there.
  let stamp = await writeFile(model, options, path, null, isChosen ? undefined : file.stamp);
  if (stamp === null && tabOf(tabId)) {
    showTab(tabId);
    const answer = await ask({
      title: t('{{name}} has changed on disk', { name }),
      message: t('Something else has changed the file since it was opened here. Replacing it loses those changes.'),
      answers: [msg('Save as…'), msg('Replace it')],
    });
    if (answer !== 'Replace it') return answer ? saveAs() : false;
    stamp = await writeFile(model, options, path, null);
  }
  if (typeof stamp !== 'string') return false;
  markSaved(tabId, model, { ...file, name, home: { path, format }, stamp });
  noteRecent(path, true);
  toast(t('Saved {{name}}.', { name }));
  return true;
}
