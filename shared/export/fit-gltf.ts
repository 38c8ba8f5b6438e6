import { zeroNonFinite } from '../edit/mesh/zero-non-finite';
import { mapSharing } from '../edit/parts';
import { addMissingFrames } from '../edit/scene/add-missing-frames';
import { mendMotion } from '../edit/scene/mend-motion';
import { listed } from '../formats/errors';
import { toWebImage, type WebImage } from '../images/web-image';
import { t } from '../language/translate';
import { appearance } from '../model/appearance';
import { keysOf, keyTimes } from '../model/clip';
import type { Model } from '../model/model';
import { listExtraAttributes, listOtherFaces, listUnknownAseTags, listUnknownXObjects } from './foreign-data';
import { loadTextures, type TextureLoader } from './gather-textures';
import type { Losses } from './options';

/** Turns the model into one that the glTF writer can write as it stands. */
export function fitToGltf(model: Model, losses: Losses): Model {
  listUnknownXObjects(model, losses);
  listUnknownAseTags(model, losses);
  listExtraAttributes(model, losses);
  for (const mesh of model.meshes) listOtherFaces(mesh, losses);
  if (model.clips.some((clip) => clip.tracks.flatMap(keysOf).some(({ curve }) => curve)))
    losses.add(t('TCB and Bézier curves become a key at every frame.'));
  const empty = model.clips.filter((clip) => keyTimes(clip).every((times) => times.length === 0));
  if (empty.length)
    losses.add(t('Clips with no keys are left out: {{names}}.', { names: listed(empty.map(({ name }) => name)) }));
  if (model.materials.map(appearance).some(({ specular }) => specular.some(Boolean)))
    losses.add(t('Specular colours and powers become a roughness.'));
  const slots = model.materials.flatMap((material) => [
    ...material.maps.flatMap(({ slot, path }) => (slot === 'diffuse' || path === appearance(material).texture ? [] : slot)),
    ...(appearance(material).sphereMap ? ['sphere'] : []),
  ]);
  if (slots.length)
    losses.add(t('Only diffuse maps are kept, and not those for {{slots}}.', { slots: [...new Set(slots)].join(', ') }));
  return addMissingFrames(withFiniteNumbers(model, losses));
}

function withFiniteNumbers(model: Model, losses: Losses): Model {
  const mended = { ...mendMotion(model), meshes: mapSharing(model.meshes, zeroNonFinite) };
  if (mended.meshes !== model.meshes || mended.frames !== model.frames || mended.clips !== model.clips)
    losses.add(t('Numbers that are not finite as 32-bit floats are reset, and keys that have them are left out.'));
  return mended;
}

export function imagesToEmbed(model: Model, load: TextureLoader, losses: Losses): Promise<Map<string, WebImage>> {
  const used = new Set(model.meshes.flatMap((mesh) => mesh.materials));
  const paths = model.materials.filter(({ id }) => used.has(id)).flatMap((material) => appearance(material).texture ?? []);
  return loadTextures(model, paths, load, losses, toWebImage);
}
