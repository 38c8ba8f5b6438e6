import { proxy, transfer } from 'comlink';
import { saveOptions } from '../../shared/export/options';
import { MODEL_EXTENSIONS } from '../../shared/host';
import { texturePaths } from '../../shared/model/appearance';
import type { Model } from '../../shared/model/model';
import { extensionOf, fileName, isImagePath, withoutExtension } from '../../shared/model/texture-path';
import { desktop, host } from '../host';
import { ask, pickFile } from '../state/dialogs';
import { removeTab, showDocument, useDocument } from '../state/document';
import { noteRecent, useOptions } from '../state/options';
import { runTask, sentenceOf, showFailure } from '../state/task';
import { toast } from '../state/toasts';
import { rememberSurface } from '../viewport/surfaces';
import { runInWorker } from '../workers/run-in-worker';
import { addClipsOf } from './add-clips';
import { mayDiscard } from './save';
import { startFolder } from './start-folder';

interface Source {
  readonly name: string;
  readonly path: string | null;
  bytes(): Promise<Uint8Array>;
  resource(path: string): Promise<Uint8Array | undefined>;
  /** Images that were dropped with the model. */
  readonly images?: readonly File[];
  readonly isDropped?: boolean;
}

/** A file of animation alone is most likely meant for the open model. Says whether that was the end of it. */
async function offerClips(dropped: Model, name: string): Promise<boolean> {
  if (dropped.meshes.length || !dropped.clips.length || !useDocument.getState().model?.frames.length) return false;
  const answer = await ask({
    title: `${name} holds only animation`,
    answers: ['Add its clips to this model', 'Open it instead'],
  });
  if (answer === 'Add its clips to this model') await addClipsOf(dropped, name);
  return answer !== 'Open it instead';
}

/** The open model stays until the new one has been read, so that a bad file costs nothing. */
async function open(source: Source, salvage = false): Promise<void> {
  const { name, path } = source;
  try {
    const read = await runTask(`Opening ${name}`, async (signal, onProgress) => {
      const bytes = await source.bytes();
      return runInWorker(signal, (tasks) =>
        tasks.read(transfer(bytes, [bytes.buffer]), salvage, proxy({ onProgress, readResource: source.resource })),
      );
    });
    if (!read || (source.isDropped && (await offerClips(read.model, name)))) return;
    const model = await withDroppedImages(read.model, source.images ?? []);
    for (const [at, mesh] of model.meshes.entries()) rememberSurface(mesh, read.surfaces[at]);
    const isSample = useOptions.getState().samples.includes(path ?? '');
    const isCopy = salvage || model.format === 'gltf';
    const home = path === null || isSample || isCopy ? null : { path, format: saveOptions(model).format };
    showDocument({
      model,
      notices: read.notices,
      file: { name: isCopy ? `${withoutExtension(name)} (untitled)` : name, home, sourcePath: path },
    });
    if (path && !isSample) noteRecent(path, true);
  } catch (error) {
    if (error instanceof Error && error.name === 'CutShortError') {
      const answer = await ask({
        title: `${name} is incomplete`,
        message: sentenceOf(error),
        answers: ['Open the readable part'],
      });
      return answer ? open(source, true) : undefined;
    }
    if (path && /no such file/.test(String(error))) noteRecent(path, false);
    await showFailure(`${name} could not be opened`, error);
  }
}

export function openPath(path: string, isDropped = false): Promise<void> {
  return open({
    isDropped,
    name: fileName(path),
    path,
    bytes: () => host.readModel(path),
    resource: async (name) => (await host.readResource(path, name)) ?? undefined,
  });
}

export async function openPaths(paths: readonly string[], areDropped = false): Promise<void> {
  if (paths.length > 1) toast(`Ahiru shows one model at a time, so only ${fileName(paths[0])} is opened.`);
  if (paths.length) await openPath(paths[0], areDropped);
}

export async function openByDialog(): Promise<void> {
  const path = await pickFile({ kind: 'open', title: 'Open a model', start: startFolder(), extensions: MODEL_EXTENSIONS });
  if (path) await openPath(path);
}

export async function openDropped(files: readonly File[]): Promise<void> {
  const models = files.filter(({ name }) => MODEL_EXTENSIONS.includes(extensionOf(name)));
  const [model] = models;
  if (!model) return toast('Drop a .x, .ase, .glb or .gltf file.');
  if (desktop?.pathOf(model)) return openPaths(models.map(desktop.pathOf), true);
  // A browser gives a dropped file's content and not its place, so only what was dropped with it can be found.
  const resource = async (path: string): Promise<Uint8Array | undefined> => {
    const found = namesake(files, path);
    return found && bytesOf(found);
  };
  return open({
    name: model.name,
    path: null,
    isDropped: true,
    bytes: () => bytesOf(model),
    resource,
    images: files.filter(({ name }) => isImagePath(name)),
  });
}

async function bytesOf(file: File): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}

function namesake(files: readonly File[], path: string): File | undefined {
  return files.find(({ name }) => name.toLowerCase() === fileName(path).toLowerCase());
}

async function withDroppedImages(model: Model, files: readonly File[]): Promise<Model> {
  const images = new Map(model.images);
  for (const path of texturePaths(model)) {
    const file = namesake(files, path);
    if (file && !images.has(path)) images.set(path, await bytesOf(file));
  }
  return { ...model, images };
}

export async function closeDocument(): Promise<void> {
  if (await mayDiscard()) removeTab(useDocument.getState().openCount);
}
