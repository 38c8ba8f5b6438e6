import { proxy, transfer } from 'comlink';
import type { ReadResult } from '../../shared/formats/reading';
import { MODEL_EXTENSIONS } from '../../shared/host';
import { fileName } from '../../shared/model/texture-path';
import { host } from '../host';
import { pickFile } from '../state/dialogs';
import { runTask } from '../state/task';
import { runInWorker } from '../workers/run-in-worker';
import { startFolder } from './start-folder';

/** Asks for a file to take something from, and reads it without opening it. */
export async function readOtherModel(title: string): Promise<(ReadResult & { path: string; name: string }) | undefined> {
  const path = await pickFile({ kind: 'open', title, start: startFolder(), extensions: MODEL_EXTENSIONS });
  if (!path) return undefined;
  const name = fileName(path);
  const readResource = async (resource: string): Promise<Uint8Array | undefined> =>
    (await host.readResource(path, resource)) ?? undefined;
  return runTask(`Reading ${name}`, async (signal, onProgress) => {
    const bytes = await host.readModel(path);
    return {
      path,
      name,
      ...(await runInWorker(signal, (tasks) =>
        tasks.read(transfer(bytes, [bytes.buffer]), false, proxy({ onProgress, readResource })),
      )),
    };
  });
}
