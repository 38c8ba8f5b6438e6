import { addMissingFrames } from '../edit/add-missing-frames';
import { listed, messageOf } from '../formats/errors';
import { toWebImage, type WebImage } from '../images/web-image';
import { appearance } from '../model/appearance';
import { keysOf, keyTimes } from '../model/clip';
import { isAllTriangles } from '../model/faces';
import type { Model } from '../model/model';
import { listExtraAttributes, listUnknownAseTags, listUnknownXObjects } from './foreign-data';
import type { Losses } from './options';

/** Turns the model into one that the glTF writer can write as it stands. */
export function fitToGltf(model: Model, losses: Losses): Model {
  listUnknownXObjects(model, losses);
  listUnknownAseTags(model, losses);
  listExtraAttributes(model, losses);
  if (!model.meshes.every(isAllTriangles)) losses.add('Polygons are cut into triangles.');
  if (model.clips.some((clip) => clip.tracks.flatMap(keysOf).some(({ curve }) => curve)))
    losses.add('TCB and Bézier curves become a key at every frame.');
  const empty = model.clips.filter((clip) => keyTimes(clip).every((times) => times.length === 0));
  if (empty.length) losses.add(`Clips with no keys are left out: ${listed(empty.map(({ name }) => name))}.`);
  if (model.materials.map(appearance).some(({ specular }) => specular.some(Boolean)))
    losses.add('Specular colours and powers become a roughness.');
  const slots = model.materials.flatMap((material) => [
    ...material.maps.flatMap(({ slot, path }) => (slot === 'diffuse' || path === appearance(material).texture ? [] : slot)),
    ...(appearance(material).sphereMap ? ['sphere'] : []),
  ]);
  if (slots.length) losses.add(`Only diffuse maps are kept, and not those for ${[...new Set(slots)].join(', ')}.`);
  return addMissingFrames(model);
}

/** A texture's bytes, or why they cannot be had: `distant` is outside the folders that may be embedded. */
export type TextureLoader = (path: string) => Promise<Uint8Array | 'missing' | 'distant'>;

export async function imagesToEmbed(model: Model, load: TextureLoader, losses: Losses): Promise<Map<string, WebImage>> {
  const used = new Set(model.meshes.flatMap((mesh) => mesh.materials));
  const paths = new Set(
    model.materials.filter(({ id }) => used.has(id)).flatMap((material) => appearance(material).texture ?? []),
  );
  const images = new Map<string, WebImage>();
  const absent = { missing: [] as string[], distant: [] as string[] };
  for (const path of paths) {
    const found = model.images?.get(path) ?? (await load(path));
    if (typeof found === 'string') absent[found].push(path);
    else {
      await toWebImage(found).then(
        (image) => images.set(path, image),
        (error) => losses.add(`The texture "${path}" is left out: ${messageOf(error)}`),
      );
    }
  }
  if (absent.missing.length) losses.add(`Textures that were not found are left out: ${listed(absent.missing)}.`);
  if (absent.distant.length)
    losses.add(`Textures outside the model's folders are left out until you choose their folder: ${listed(absent.distant)}.`);
  return images;
}
