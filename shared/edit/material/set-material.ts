import { type Material, withMap } from '../../model/material';
import type { Id, Model } from '../../model/model';
import { changePart } from '../parts';

export type MaterialValues = Partial<
  Pick<Material, 'diffuse' | 'alpha' | 'ambient' | 'specular' | 'specularLevel' | 'power' | 'emissive'>
>;

export function setMaterialValues(model: Model, id: Id, values: MaterialValues): Model {
  // Once one alpha is meant, the file's other zeros would be taken at their word.
  const meantAlpha = values.alpha !== undefined && model.materials.some((material) => material.alphaUnused);
  const materials = meantAlpha
    ? model.materials.map((each) => (each.alphaUnused ? { ...each, alpha: 1, alphaUnused: undefined } : each))
    : model.materials;
  return changePart({ ...model, materials }, 'materials', id, (material) => ({ ...material, ...values }));
}

/** An empty path removes the texture. */
export function setTexture(model: Model, id: Id, slot: string, path: string): Model {
  return changePart(model, 'materials', id, (material) => withMap(material, slot, path));
}
