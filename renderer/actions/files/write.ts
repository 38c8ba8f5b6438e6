// What Save and Export share: the work in the worker, and the files that it asks the host for.
import { proxy } from 'comlink';
import type { ExportFiles } from '../../../shared/export/export-model';
import type { ExportOptions } from '../../../shared/export/options';
import { t } from '../../../shared/language/translate';
import type { Model } from '../../../shared/model/model';
import { fileName, withoutExtension } from '../../../shared/model/texture-path';
import { host } from '../../host';
import { whileBusy } from '../../state/dialogs';
import { pathOf, useDocument } from '../../state/document';
import { runTask, showFailure } from '../../state/task';
import { findTexture } from '../../state/textures';
import { runInWorker } from '../../workers/run-in-worker';

export function filesFor(model: Model, path: string): ExportFiles {
  return proxy({
    async loadTexture(name: string) {
      const found = await findTexture(model, name);
      return found ? (found.isNearby ? found.bytes : 'distant') : 'missing';
    },
    placeImage: (name: string, bytes: Uint8Array) => host.placeImage(path, name, bytes),
  });
}

export function lossesOf(model: Model, options: ExportOptions, signal: AbortSignal): Promise<readonly string[]> {
  return runInWorker(signal, (tasks) => tasks.losses(model, options, filesFor(model, '')));
}

/** Gives the host's answer, or nothing if the user has cancelled or has been told what went wrong. */
export async function writeFile(
  model: Model,
  options: ExportOptions,
  path: string,
  source: string | null,
  stamp?: string,
): Promise<string | null | undefined> {
  const name = fileName(path);
  try {
    const bytes = await runTask(t('Writing {{name}}', { name }), (signal) =>
      runInWorker(signal, (tasks) => tasks.write(model, options, filesFor(model, path))),
    );
    return bytes && (await whileBusy(host.writeModel(path, bytes, { source: source ?? undefined, stamp })));
  } catch (error) {
    return showFailure(t('{{name}} could not be written', { name }), error);
  }
}

/** The open model's name, fit to start a new file's. */
export function documentStem(): string {
  const { file } = useDocument.getState();
  return withoutExtension(fileName(pathOf(file) ?? file?.name ?? 'model'));
}
