// What Save and Export share: the work in the worker, and the files that it asks the host for.
import { proxy } from 'comlink';
import type { ExportFiles } from '../../shared/export/export-model';
import type { ExportOptions } from '../../shared/export/options';
import type { Model } from '../../shared/model/model';
import { fileName, withoutExtension } from '../../shared/model/texture-path';
import { host } from '../host';
import { useDocument } from '../state/document';
import { runTask, showFailure } from '../state/task';
import { findTexture } from '../state/textures';
import { runInWorker } from '../workers/run-in-worker';

function filesFor(model: Model, path: string): ExportFiles {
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

/** Says whether the file was written. If it was not, the user has been told why or has cancelled. */
export async function writeFile(
  model: Model,
  options: ExportOptions,
  path: string,
  protectedPath: string | null,
): Promise<boolean> {
  try {
    const bytes = await runTask(`Writing ${fileName(path)}`, (signal) =>
      runInWorker(signal, (tasks) => tasks.write(model, options, filesFor(model, path))),
    );
    if (bytes) await host.writeModel(path, bytes, protectedPath);
    return bytes !== undefined;
  } catch (error) {
    await showFailure(`${fileName(path)} could not be written`, error);
    return false;
  }
}

/** The open model's name, fit to start a new file's. */
export function documentStem(): string {
  const { file } = useDocument.getState();
  return withoutExtension(fileName(file?.home?.path ?? file?.sourcePath ?? file?.name ?? 'model'));
}
