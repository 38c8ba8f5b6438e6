// What opening, reloading and taking from another file share.
import { proxy, transfer } from 'comlink';
import type { ReadResult } from '../../../shared/formats/reading';
import { t } from '../../../shared/language/translate';
import { fileName } from '../../../shared/model/texture-path';
import { host } from '../../host';
import { runTask } from '../../state/task';
import { rememberSurface } from '../../viewport/model/surfaces';
import { runInWorker } from '../../workers/run-in-worker';

export interface Source {
  readonly name: string;
  readonly path: string | null;
  content(): Promise<{ readonly bytes: Uint8Array; readonly stamp?: string }>;
  resource(path: string): Promise<Uint8Array | undefined>;
}

export function sourceAt(path: string): Source {
  return {
    name: fileName(path),
    path,
    content: () => host.readModel(path),
    resource: async (name) => (await host.readResource(path, name)) ?? undefined,
  };
}

/** Gives nothing if it was cancelled. */
export function readSource(source: Source, salvage = false): Promise<(ReadResult & { stamp?: string }) | undefined> {
  return runTask(t('Reading {{name}}', { name: source.name }), async (signal, onProgress) => {
    const { bytes, stamp } = await source.content();
    const { surfaces, ...read } = await runInWorker(signal, (tasks) =>
      tasks.read(transfer(bytes, [bytes.buffer]), salvage, proxy({ onProgress, readResource: source.resource })),
    );
    for (const [at, mesh] of read.model.meshes.entries()) rememberSurface(mesh, surfaces[at]);
    return { ...read, stamp };
  });
}
