import { type ExportFormat, saveOptions } from '../../shared/export/options';
import { extensionOf, fileName } from '../../shared/model/texture-path';
import { ask, pickFile } from '../state/dialogs';
import { isDirty, markSaved, useDocument } from '../state/document';
import { noteRecent } from '../state/options';
import { runTask, showFailure } from '../state/task';
import { toast } from '../state/toasts';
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
  const path = await pickFile({ kind: 'save', title: 'Save as', start: `${startFolder()}${documentStem()}.${own}`, extensions });
  return path ? saveTo(path, extensionOf(path) === 'ase' ? 'ase' : 'x') : false;
}

async function saveTo(path: string, format: ExportFormat): Promise<boolean> {
  const { model, file, openCount } = useDocument.getState();
  if (!model || !file) return false;
  const name = fileName(path);
  const options = saveOptions(model, format);
  const losses = await runTask(`Saving ${name}`, (signal) => lossesOf(model, options, signal)).catch((error) =>
    showFailure(`${name} could not be saved`, error),
  );
  if (!losses) return false;
  if (losses.length) {
    const answer = await ask({ title: `${name} cannot hold everything`, details: losses, answers: ['Save as…', 'Save anyway'] });
    if (answer !== 'Save anyway') return answer ? saveAs() : false;
  }
  if (!(await writeFile(model, options, path, null))) return false;
  if (useDocument.getState().openCount === openCount) markSaved(model, { ...file, name, home: { path, format } });
  noteRecent(path, true);
  toast(`Saved ${name}.`);
  return true;
}

/** Asks about unsaved edits, if there are any, and says whether the model may go. */
export async function mayDiscard(): Promise<boolean> {
  const state = useDocument.getState();
  if (!isDirty(state)) return true;
  const answer = await ask({
    title: `Save your edits to ${state.file?.name}?`,
    message: 'They will be lost otherwise.',
    answers: ['Save', 'Discard edits'],
  });
  return answer === 'Save' ? (await save()) && mayDiscard() : answer !== null;
}
