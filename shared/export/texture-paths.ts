import { listed } from '../formats/errors';
import { t } from '../language/translate';
import { appearance } from '../model/appearance';
import { groupBy } from '../model/hierarchy';
import { type Material, withMap } from '../model/material';
import type { Model } from '../model/model';
import { fileName, isAuthorPath, isImagePath, keepingCharacters, pathSegments, withoutExtension } from '../model/texture-path';
import type { Losses, TexturePathRule } from './options';
import type { Target } from './targets';

/** The part of a path from `models/` or `textures/` on, as id's engines name things. */
function gamePath(path: string): string {
  const segments = pathSegments(path);
  const base = segments.findLastIndex((segment) => segment.toLowerCase() === 'base');
  const root =
    base >= 0 && base < segments.length - 1 ? base + 1 : segments.findIndex((segment) => /^(models|textures)$/i.test(segment));
  const relative = isAuthorPath(path) ? segments.slice(-1) : segments.filter((segment) => !/^\.\.?$/.test(segment));
  return (root >= 0 ? segments.slice(root) : ['textures', ...relative]).join('/').replace(/\s/g, '_');
}

const withoutImageExtension = (path: string): string => (isImagePath(path) ? withoutExtension(path) : path);

const RULES: Readonly<Record<TexturePathRule | NonNullable<Target['texturePaths']>, (path: string) => string>> = {
  keep: (path) => path,
  auto: (path) => (isAuthorPath(path) ? fileName(path) : path),
  bare: fileName,
  idtech4: (path) => `//base/${gamePath(path)}`,
  quake3: (path) => withoutImageExtension(gamePath(path)),
  unreal: (path) => `\\${withoutImageExtension(fileName(path))}.bmp`,
};

/** These engines find a material by its bitmap, so one without a texture goes by its name. */
function namedByBitmap(material: Material): Material {
  if (material.subMaterials) return material;
  const path = appearance(material).texture ?? (material.name || 'default');
  return withMap({ ...material, maps: material.maps.filter(({ slot }) => slot === 'diffuse') }, 'diffuse', path);
}

export function withTexturePaths(model: Model, rule: keyof typeof RULES, losses: Losses): Model {
  if (rule === 'keep') return model;
  const forEngine = rule !== 'auto' && rule !== 'bare';
  const changes = new Map<string, string>();
  const change = (path: string): string => {
    const changed = path && keepingCharacters(path, model.encoding, RULES[rule]);
    changes.set(path, changed);
    return changed;
  };
  const materials = model.materials.map((source) => {
    const material = forEngine ? namedByBitmap(source) : source;
    const maps = material.maps.map((map) => ({ ...map, path: map.path.split('*').map(change).join('*') }));
    return { ...material, maps, name: rule === 'quake3' && maps.length ? maps[0].path : material.name };
  });

  const changed = [...changes].filter(([before, after]) => before !== after);
  if (changed.length) losses.add(t('Texture paths become {{names}}.', { names: listed(changed.map(([, after]) => after)) }));
  const spelling = (path: string): string => pathSegments(path).join('/').toLowerCase();
  for (const [, clashing] of groupBy(changes, ([, after]) => spelling(after))) {
    const sources = new Map(clashing.map(([before]) => [spelling(before), before]));
    if (sources.size > 1)
      losses.add(
        t('The textures {{names}} collide: all become "{{path}}".', { names: listed(sources.values()), path: clashing[0][1] }),
      );
  }
  return { ...model, materials };
}
