import { type Remote, wrap } from 'comlink';
import { create } from 'zustand';
import { spellingsOnDisk } from '../../shared/formats/encoding';
import { messageOf } from '../../shared/formats/errors';
import type { FoundImage } from '../../shared/host';
import { texturePaths } from '../../shared/model/appearance';
import type { Model } from '../../shared/model/model';
import { host } from '../host';
import type { DecodedImage, DecodeImage } from '../workers/image-worker';
import { useDocument } from './document';

export type TextureState =
  | { readonly status: 'loading' }
  | { readonly status: 'missing' }
  | { readonly status: 'unreadable'; readonly reason: string }
  | ({ readonly status: 'ready' } & DecodedImage);

interface TexturesState {
  /** By the path that materials give. */
  readonly byPath: ReadonlyMap<string, TextureState>;
  /** Folders that the user chose for this model. */
  readonly folders: readonly string[];
}

export const useTextures = create<TexturesState>(() => ({ byPath: new Map(), folders: [] }));

let decode: Remote<DecodeImage> | undefined;

export async function findTexture(
  model: Model,
  path: string,
): Promise<(Pick<FoundImage, 'bytes' | 'isNearby'> & Partial<FoundImage>) | null> {
  const embedded = model.images?.get(path);
  if (embedded) return { bytes: embedded, isNearby: true };
  const { file } = useDocument.getState();
  const spellings = await spellingsOnDisk(path, model.encoding);
  const folders = [...useTextures.getState().folders];
  // After Save As into another folder, the textures are still beside the source.
  for (const modelPath of new Set([file?.home?.path ?? file?.sourcePath ?? null, file?.sourcePath ?? null])) {
    const found = await host.findImage(modelPath, spellings, folders);
    if (found) return found;
  }
  return null;
}

async function stateOf(model: Model, path: string): Promise<TextureState> {
  try {
    const found = await findTexture(model, path);
    if (!found) return { status: 'missing' };
    decode ??= wrap<DecodeImage>(new Worker(new URL('../workers/image-worker.ts', import.meta.url), { type: 'module' }));
    return { status: 'ready', ...(await decode(found.bytes)) };
  } catch (error) {
    return { status: 'unreadable', reason: messageOf(error) };
  }
}

function release(state: TextureState | undefined): void {
  if (state?.status === 'ready') state.bitmap.close();
}

/** Loads what the model needs, and lets go of the rest and of whatever `isStale` picks. */
function refresh(isStale: (state: TextureState) => boolean): void {
  const { model } = useDocument.getState();
  const old = useTextures.getState().byPath;
  const byPath = new Map<string, TextureState>();
  for (const path of model ? texturePaths(model) : []) {
    const known = old.get(path);
    const state: TextureState = known && !isStale(known) ? known : { status: 'loading' };
    byPath.set(path, state);
    if (state === known || !model) continue;
    void stateOf(model, path).then((loaded) => {
      const now = useTextures.getState().byPath;
      if (now.get(path) === state) useTextures.setState({ byPath: new Map(now).set(path, loaded) });
      else release(loaded);
    });
  }
  if (byPath.size !== old.size || [...byPath].some(([path, state]) => old.get(path) !== state)) useTextures.setState({ byPath });
  for (const [path, state] of old) if (byPath.get(path) !== state) release(state);
}

export function addTextureFolder(folder: string): void {
  useTextures.setState(({ folders }) => ({ folders: [...new Set([...folders, folder])] }));
  refresh(({ status }) => status !== 'ready');
}

useDocument.subscribe(({ model, openCount }, before) => {
  const isNew = openCount !== before.openCount;
  if (isNew) useTextures.setState({ folders: [] });
  if (isNew || model?.materials !== before.model?.materials) refresh(() => isNew);
});
