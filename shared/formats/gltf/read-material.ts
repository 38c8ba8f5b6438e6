import type { Material as GltfMaterial, Texture } from '@gltf-transform/core';
import { t } from '../../language/translate';
import { DEFAULT_MATERIAL, type Material } from '../../model/material';
import { mapVector, vectorAt } from '../../model/matrix';
import type { Id } from '../../model/model';
import { fileName, isImagePath, withoutExtension } from '../../model/texture-path';
import { powerOf, toGamma } from './colours';

/** Names the images that a file holds inside itself, each with a plain file name of its own. */
export class EmbeddedImages {
  readonly byPath = new Map<string, Uint8Array>();
  private readonly paths = new Map<Texture, string>();
  private readonly taken = new Set<string>();

  pathOf(texture: Texture): string {
    const image = texture.getImage();
    if (!image?.length) return decodeURIComponent(texture.getURI().replace(/%(?![\da-f]{2})/gi, '%25'));
    let path = this.paths.get(texture);
    if (path) return path;
    const name = fileName(texture.getName());
    const stem = (isImagePath(name) ? withoutExtension(name) : name).replace(/[^\p{L}\p{N}_-]+/gu, '_').slice(0, 80) || 'texture';
    const extension = texture.getMimeType() === 'image/jpeg' ? 'jpg' : 'png';
    path = `${stem}.${extension}`;
    for (let count = 2; this.taken.has(path.toLowerCase()); count++) path = `${stem}_${count}.${extension}`;
    this.taken.add(path.toLowerCase());
    this.paths.set(texture, path);
    this.byPath.set(path, image);
    return path;
  }
}

export function readMaterial(source: GltfMaterial | null, id: Id, images: EmbeddedImages, leftOut: Set<string>): Material {
  if (!source) return { ...DEFAULT_MATERIAL, id, name: 'Default' };
  if (source.getNormalTexture()) leftOut.add(t('normal maps'));
  if (source.getMetallicRoughnessTexture() || source.getOcclusionTexture()) leftOut.add(t('metal, roughness and occlusion maps'));
  if (source.getDoubleSided()) leftOut.add(t('double-sidedness'));
  const [texture, glow] = [source.getBaseColorTexture(), source.getEmissiveTexture()];
  const ownGlow = !!glow && glow !== texture;
  if (ownGlow) leftOut.add(t('emissive maps'));
  if (source.getBaseColorTextureInfo()?.getTexCoord()) leftOut.add(t("a texture's choice of UV set"));

  const colour = source.getBaseColorFactor();
  const roughness = source.getRoughnessFactor();
  const shine = Math.round((1 - Math.min(1, roughness)) * 50) / 100;
  const noted = source.getExtras().texture;
  const path = texture ? images.pathOf(texture) : typeof noted === 'string' ? noted : '';
  return {
    id,
    name: source.getName(),
    diffuse: mapVector(vectorAt(colour, 0), toGamma),
    alpha: source.getAlphaMode() === 'OPAQUE' ? 1 : colour[3],
    specular: [shine, shine, shine],
    power: powerOf(roughness),
    emissive: mapVector(source.getEmissiveFactor(), (value) => (ownGlow ? 0 : toGamma(value))),
    maps: path ? [{ slot: 'diffuse', path }] : [],
  };
}
