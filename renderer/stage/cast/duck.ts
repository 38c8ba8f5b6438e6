import { proxy } from 'comlink';
import { texturePaths } from '../../../shared/model/appearance';
import { host } from '../../host';
import { useOptions } from '../../state/options';
import type { TextureState } from '../../state/textures';
import { decodeInWorker } from '../../workers/decode-image';
import { runInWorker } from '../../workers/run-in-worker';
import type { Figure } from './actor';

let duck: Figure | undefined;

/** Our sample, as a figure beside the document. It is read once, and kept. */
export async function loadDuck(): Promise<Figure> {
  if (duck) return duck;
  const [path] = useOptions.getState().samples;
  const { bytes } = await host.readModel(path);
  const { model } = await runInWorker(new AbortController().signal, (tasks) =>
    tasks.read(bytes, false, proxy({ onProgress: () => undefined, readResource: async () => undefined })),
  );
  const textures = new Map<string, TextureState>();
  for (const name of texturePaths(model)) {
    const found = await host.findImage(path, [new TextEncoder().encode(name)], []);
    if (found) textures.set(name, { status: 'ready', ...(await decodeInWorker(found.bytes)) });
  }
  duck = { model, textures };
  return duck;
}
