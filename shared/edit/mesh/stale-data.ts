// Kept data after a mesh's vertices or faces have been renumbered: worked out again where we know it, and else dropped.
import { SKIN_DIALECTS } from '../../formats/ase/skins';
import type { Mesh } from '../../model/mesh';
import type { AseTag, XItem, XShell } from '../../model/native';
import { firstEquals } from '../../model/vertices';

function hasNumbers(item: XItem): boolean {
  return item.kind === 'numbers' || (item.kind === 'object' && item.items.some(hasNumbers));
}

export function withoutStaleXObjects({ x, positions }: Mesh, dropped: string[]): XShell | undefined {
  const children = x?.children?.flatMap((child): (XShell | XItem)[] => {
    if (child.kind !== 'object' || !hasNumbers(child) || child.type === 'XSkinMeshHeader') return [child];
    if (child.type !== 'VertexDuplicationIndices') {
      dropped.push(child.type);
      return [];
    }
    const firsts = firstEquals(positions, 3);
    const counts = Float64Array.of(firsts.length, firsts.filter((first, vertex) => first === vertex).length);
    return [{ ...child, items: [counts, new Float64Array(firsts)].map((values) => ({ kind: 'numbers', values })) }];
  });
  return x && { ...x, children };
}

/** Blocks that the writer fills from the document, or that have nothing to do with the mesh. */
const SAFE_BLOCKS = new Set([
  ...SKIN_DIALECTS.flatMap(({ tags }) => tags),
  'NODE_TM',
  'TM_ANIMATION',
  'NODE_VISIBILITY_TRACK',
  'IK_JOINT',
  'MESH_MAPPINGCHANNEL',
]);

/** For a node, or for its MESH. */
export function withoutStaleAseTags(tag: AseTag | undefined, dropped: string[]): AseTag | undefined {
  const children = tag?.children?.filter(({ name, children: inside, rows }) => {
    if (SAFE_BLOCKS.has(name) || !(inside?.length || rows?.values.length)) return true;
    // A MESH_ANIMATION is written again from its track.
    if (name !== 'MESH_ANIMATION') dropped.push(`*${name}`);
    return false;
  });
  return tag && { ...tag, children };
}
