import { hierarchyOf, looseMeshes } from '../../../shared/model/hierarchy';
import type { Material } from '../../../shared/model/material';
import type { Mesh } from '../../../shared/model/mesh';
import { byId, type Frame, type Id, type Model } from '../../../shared/model/model';

export type RowKind = 'frame' | 'bone' | 'light' | 'camera' | 'shape' | 'mesh' | 'material';

export interface OutlineRow {
  /** Unique, as a mesh may stand under several frames. */
  readonly key: string;
  readonly parentKey: string | null;
  readonly part: Frame | Mesh | Material;
  readonly kind: RowKind;
  readonly depth: number;
  readonly hasChildren: boolean;
}

/** Every row of the outliner, unfolded: frames with their meshes, then materials. */
export function outlineOf(model: Model): OutlineRow[] {
  const { order, children } = hierarchyOf(model.frames);
  const bones = new Set(model.meshes.flatMap((mesh) => mesh.skin ?? []).map(({ frame }) => frame));
  const depths = new Map<Id | null, number>([[null, -1]]);
  const meshRow = (part: Mesh, holder: Id | null): OutlineRow => ({
    key: `${holder} ${part.id}`,
    parentKey: holder === null ? null : String(holder),
    part,
    kind: 'mesh',
    depth: (depths.get(holder) ?? 0) + 1,
    hasChildren: false,
  });
  const frameRows = order.flatMap((part): OutlineRow[] => {
    const { id, parent, meshes } = part;
    const depth = (depths.get(parent) ?? 0) + 1;
    depths.set(id, depth);
    const kind = (['light', 'camera', 'shape'] as const).find((each) => part[each]) ?? (bones.has(id) ? 'bone' : 'frame');
    const row: OutlineRow = {
      key: String(id),
      parentKey: parent === null ? null : String(parent),
      part,
      kind,
      depth,
      hasChildren: children.has(id) || meshes.length > 0,
    };
    return [row, ...meshes.map((mesh) => meshRow(byId(model.meshes).get(mesh) as Mesh, id))];
  });
  const materialRows = model.materials
    .filter(({ subMaterials }) => !subMaterials)
    .map((part): OutlineRow => ({ key: String(part.id), parentKey: null, part, kind: 'material', depth: 0, hasChildren: false }));
  return [...looseMeshes(model).map((mesh) => meshRow(mesh, null)), ...frameRows, ...materialRows];
}

export function visibleRows<Row extends Pick<OutlineRow, 'depth' | 'hasChildren'>>(
  rows: readonly Row[],
  isFolded: (row: Row) => boolean,
): Row[] {
  let hiddenBelow = Infinity;
  return rows.filter((row) => {
    if (row.depth > hiddenBelow) return false;
    hiddenBelow = row.hasChildren && isFolded(row) ? row.depth : Infinity;
    return true;
  });
}

/** The keys of the rows above one, nearest first. */
export function ancestorKeys(rows: readonly OutlineRow[], row: OutlineRow): string[] {
  const keys: string[] = [];
  let wanted = row.parentKey;
  for (let at = rows.indexOf(row); at >= 0 && wanted !== null; at--) {
    if (rows[at].key !== wanted) continue;
    keys.push(wanted);
    wanted = rows[at].parentKey;
  }
  return keys;
}

const searchable = (text: string): string => text.normalize('NFKC').toLowerCase();

/** The rows whose names hold every word of `query`, as a flat list. */
export function matchingRows(rows: readonly OutlineRow[], query: string): OutlineRow[] {
  const words = searchable(query).split(/\s+/);
  return rows
    .filter(({ part }) => words.every((word) => searchable(part.name).includes(word)))
    .map((row) => ({ ...row, depth: 0, hasChildren: false }));
}
