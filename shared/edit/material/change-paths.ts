import type { Model } from '../../model/model';
import { mapSharing } from '../parts';

/** Passes every texture's path through `change`. The halves of `texture*sphere` go through one by one. */
export function changePaths(model: Model, change: (path: string) => string): Model {
  const materials = mapSharing(model.materials, (material) => {
    const maps = mapSharing(material.maps, (map) => {
      const path = map.path
        .split('*')
        .map((half) => half && change(half))
        .join('*');
      return path === map.path ? map : { ...map, path };
    });
    return maps === material.maps ? material : { ...material, maps };
  });
  const images = model.images && new Map([...model.images].map(([path, bytes]) => [change(path), bytes]));
  return materials === model.materials ? model : { ...model, materials, images };
}

/** Plain text, in any letter case and with either kind of slash. */
export function replaceInPaths(model: Model, find: string, replacement: string): Model {
  const pattern = new RegExp(
    find.replace(/[\\/]+|[$()*+.?[\]^{|}]/g, (text) => (/[\\/]/.test(text) ? '[\\\\/]+' : `\\${text}`)),
    'gi',
  );
  return find ? changePaths(model, (path) => path.replace(pattern, () => replacement)) : model;
}
