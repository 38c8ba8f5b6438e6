import type { Document, Material as GltfMaterial, Texture } from '@gltf-transform/core';
import { KHRTextureTransform } from '@gltf-transform/extensions';
import type { WebImage } from '../../images/web-image';
import { appearance, type UvMatrix } from '../../model/appearance';
import type { Material } from '../../model/material';
import { fileName } from '../../model/texture-path';
import { clampUnit, roughnessOf, toLinear } from './colours';

export interface WrittenMaterial {
  readonly material: GltfMaterial;
  readonly textured: boolean;
  /** A placement that glTF cannot hold, and that has to go into the UVs. */
  readonly uvMatrix?: UvMatrix;
}

const ALPHA_MODES = { opaque: 'OPAQUE', mask: 'MASK', blend: 'BLEND' } as const;

/** Returns a function that writes each material once. `images` are by the path that materials give. */
export function materialWriter(gltf: Document, images: ReadonlyMap<string, WebImage>): (source: Material) => WrittenMaterial {
  const textures = new Map<WebImage, Texture>();
  const written = new Map<Material, WrittenMaterial>();

  const write = (source: Material): WrittenMaterial => {
    const { diffuse, alpha, emissive, specular, power, texture: path, uvMatrix } = appearance(source);
    const image = images.get(path ?? '');
    const material = gltf
      .createMaterial(source.name)
      .setBaseColorFactor([toLinear(diffuse[0]), toLinear(diffuse[1]), toLinear(diffuse[2]), clampUnit(alpha)])
      .setEmissiveFactor([toLinear(emissive[0]), toLinear(emissive[1]), toLinear(emissive[2])])
      .setMetallicFactor(0)
      .setRoughnessFactor(specular.some(Boolean) ? roughnessOf(power) : 1)
      .setAlphaMode(alpha < 1 ? 'BLEND' : ALPHA_MODES[image?.alpha ?? 'opaque']);
    // glTF cannot name an image that is not there, so the name waits here for a later conversion.
    if (path && !image) material.setExtras({ texture: path });
    if (!path || !image) return { material, textured: false, uvMatrix };

    const texture = textures.get(image) ?? gltf.createTexture(fileName(path)).setImage(image.bytes).setMimeType(image.mimeType);
    textures.set(image, texture);
    material.setBaseColorTexture(texture);
    // Direct3D multiplies the emissive colour by the texture too.
    if (emissive.some(Boolean)) material.setEmissiveTexture(texture);
    if (!uvMatrix) return { material, textured: true };
    const [a, b, c, d, e, f] = uvMatrix;
    if (Math.abs(a * c + b * d) > 1e-6) return { material, textured: true, uvMatrix };
    const width = Math.hypot(a, b);
    for (const info of [material.getBaseColorTextureInfo(), material.getEmissiveTextureInfo()]) {
      const transform = gltf.createExtension(KHRTextureTransform).createTransform();
      transform
        .setOffset([e, f])
        .setRotation(Math.atan2(-b, a))
        .setScale([width, (a * d - b * c) / width]);
      info?.setExtension(KHRTextureTransform.EXTENSION_NAME, transform);
    }
    return { material, textured: true };
  };

  return (source) => {
    const known = written.get(source) ?? write(source);
    written.set(source, known);
    return known;
  };
}
