import { isModelPath } from '../../../shared/host';
import { msg, t } from '../../../shared/language/translate';
import { texturePaths } from '../../../shared/model/appearance';
import type { Model } from '../../../shared/model/model';
import { fileName, isImagePath } from '../../../shared/model/texture-path';
import { desktop } from '../../host';
import { ask } from '../../state/dialogs';
import { useDocument } from '../../state/document';
import { toast } from '../../state/toasts';
import { addClipsOf } from '../add-clips';
import { open, openPath } from './open';

export async function openDropped(files: readonly File[]): Promise<void> {
  const models = files.filter(({ name }) => isModelPath(name));
  if (models.length === 0) toast(t('Drop a .x, .ase, .glb or .gltf file.'));
  for (const file of models) {
    const path = desktop?.pathOf(file);
    await (path ? openPath(path, offerClips) : openPlaceless(file, files));
  }
}

/** A file of animation alone is most likely meant for the open model. */
async function offerClips(dropped: Model, name: string): Promise<Model | undefined> {
  if (dropped.meshes.length || !dropped.clips.length || !useDocument.getState().model?.frames.length) return dropped;
  const answer = await ask({
    title: t('{{name}} holds only animation', { name }),
    answers: [msg('Add its clips to this model'), msg('Open it instead')],
  });
  if (answer === 'Add its clips to this model') await addClipsOf(dropped, name);
  return answer === 'Open it instead' ? dropped : undefined;
}

/** A browser gives a dropped file's content and not its place, so only what was dropped with it can be found. */
function openPlaceless(file: File, others: readonly File[]): Promise<void> {
  const resource = async (path: string): Promise<Uint8Array | undefined> => {
    const found = others.find(({ name }) => name.toLowerCase() === fileName(path).toLowerCase());
    return found && bytesOf(found);
  };
  const source = { name: file.name, path: null, content: async () => ({ bytes: await bytesOf(file) }), resource };
  return open(source, async (model, name) => {
    const images = new Map(model.images);
    for (const path of texturePaths(model).filter((each) => isImagePath(each) && !images.has(each))) {
      const bytes = await resource(path);
      if (bytes) images.set(path, bytes);
    }
    return offerClips({ ...model, images }, name);
  });
}

async function bytesOf(file: File): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}
