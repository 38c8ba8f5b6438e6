import { create } from 'zustand';
import { spellingsOnDisk } from '../../shared/formats/encoding';
import { messageOf } from '../../shared/formats/errors';
import type { FoundImage } from '../../shared/host';
import { texturePaths } from '../../shared/model/appearance';
import type { Model } from '../../shared/model/model';
import { host } from '../host';
import { decodeInWorker } from '../workers/decode-image';
import type { DecodedImage } from '../workers/image-worker';
import { pathOf, useDocument } from './document';
import { perDocument } from './per-document';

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

/** Where a texture was read from, and how that file stood then. */
const origins = new WeakMap<TextureState, Pick<FoundImage, 'handle' | 'stamp'>>();
const WATCH_MILLISECONDS = 1000;

const NONE: TexturesState = { byPath: new Map(), folders: [] };

export const useTextures = create(() => NONE);

export async function findTexture(
  model: Model,
  path: string,
): Promise<(Pick<FoundImage, 'bytes' | 'isNearby'> & Partial<FoundImage>) | null> {
  const embedded = model.images?.get(path);
  if (embedded) return { bytes: embedded, isNearby: true };
  const { file } = useDocument.getState();
  const folders = [...useTextures.getState().folders];
  const spellings = await spellingsOnDisk(path, model.encoding);
  // After Save As into another folder, the textures are still beside the source.
  for (const modelPath of new Set([pathOf(file), file?.sourcePath ?? null])) {
    const found = await host.findImage(modelPath, spellings, folders);
    if (found) return found;
  }
  return null;
}

async function stateOf(model: Model, path: string): Promise<TextureState> {
  const unreadable = (error: unknown): TextureState => ({ status: 'unreadable', reason: messageOf(error) });
  try {
    const found = await findTexture(model, path);
    if (!found) return { status: 'missing' };
    const { bytes, handle, stamp } = found;
    const state = await decodeInWorker(bytes).then((image): TextureState => ({ status: 'ready', ...image }), unreadable);
    if (handle && stamp) origins.set(state, { handle, stamp });
    return state;
  } catch (error) {
    return unreadable(error);
  }
}

export function missingTextures({ byPath }: TexturesState): string[] {
  return [...byPath].filter(([, { status }]) => status === 'missing').map(([path]) => path);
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

perDocument(
  useTextures,
  () => NONE,
  ({ byPath }) => byPath.forEach(release),
);

useDocument.subscribe(({ model, tabId }, before) => {
  // What was loading when its tab was left has been dropped.
  if (tabId !== before.tabId) refresh(({ status }) => status === 'loading');
  else if (model?.materials !== before.model?.materials) refresh(() => false);
});

/** Polling sees a paint program's save however it replaces the file, and on network drives too. */
async function reloadChanged(): Promise<void> {
  const watched = [...useTextures.getState().byPath.values()].flatMap((state) => {
    const origin = origins.get(state);
    return origin ? { state, ...origin } : [];
  });
  if (watched.length === 0 || document.hidden) return;
  const stamps = await host.imageStamps(watched.map(({ handle }) => handle));
  const changed = new Set(watched.filter(({ stamp }, at) => stamps[at] !== stamp).map(({ state }) => state));
  if (changed.size) refresh((state) => changed.has(state));
}

// A look that fails is made again a moment later.
setInterval(() => reloadChanged().catch(() => undefined), WATCH_MILLISECONDS);
