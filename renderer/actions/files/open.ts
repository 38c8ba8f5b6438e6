import { saveOptions } from '../../../shared/export/options';
import type { ReadResult } from '../../../shared/formats/reading';
import { MODEL_EXTENSIONS } from '../../../shared/host';
import { msg, t } from '../../../shared/language/translate';
import type { Model } from '../../../shared/model/model';
import { withoutExtension } from '../../../shared/model/texture-path';
import type { Work } from '../../../shared/recovery/recovery';
import { host } from '../../host';
import { ask, pickFile } from '../../state/dialogs';
import { showDocument, showTab, tabHolding } from '../../state/document';
import { noteRecent, useOptions } from '../../state/options';
import { sentenceOf, showFailure } from '../../state/task';
import { readSource, type Source, sourceAt } from './read';
import { startFolder } from './start-folder';

const isSample = (path: string): boolean => useOptions.getState().samples.includes(path);

/** A sample, a glTF file and a salvaged one have no home, so Save asks where they should go. */
export function workFrom({ name, path }: Source, read: ReadResult & { stamp?: string }, isSalvaged = false): Work {
  const { model, notices, stamp } = read;
  const isCopy = isSalvaged || model.format === 'gltf';
  const home = path === null || isSample(path) || isCopy ? null : { path, format: saveOptions(model).format };
  const title = isCopy ? t('{{name}} (untitled)', { name: withoutExtension(name) }) : name;
  return { model, notices, file: { name: title, home, sourcePath: path, stamp } };
}

/** `receive` sees the model before its tab opens, and returns what to open, if anything. */
export async function open(
  source: Source,
  receive?: (model: Model, name: string) => Promise<Model | undefined>,
  salvage = false,
): Promise<void> {
  const { name, path } = source;
  try {
    const read = await readSource(source, salvage);
    const model = read && (receive ? await receive(read.model, name) : read.model);
    if (!read || !model) return;
    showDocument(workFrom(source, { ...read, model }, salvage));
    if (path && !isSample(path)) noteRecent(path, true);
  } catch (error) {
    if (error instanceof Error && error.name === 'CutShortError') {
      const title = t('{{name}} is incomplete', { name });
      const answer = await ask({ title, message: sentenceOf(error), answers: [msg('Open the readable part')] });
      return answer ? open(source, receive, true) : undefined;
    }
    if (path && (await host.modelStamp(path).catch(() => undefined)) === null) noteRecent(path, false);
    await showFailure(t('{{name}} could not be opened', { name }), error);
  }
}

/** A file that is open already is shown, and not read again. */
export async function openPath(path: string, receive?: Parameters<typeof open>[1]): Promise<void> {
  const tab = tabHolding(path);
  if (tab) showTab(tab.tabId);
  else await open(sourceAt(path), receive);
}

export async function openPaths(paths: readonly string[]): Promise<void> {
  for (const path of paths) await openPath(path);
}

export async function openByDialog(): Promise<void> {
  const path = await pickFile({ kind: 'open', title: t('Open a model'), start: startFolder(), extensions: MODEL_EXTENSIONS });
  if (path) await openPath(path);
}
