import type { XItem, XNumbers, XObject, XTemplate } from '../../model/native';
import { LIMITS } from '../limits';
import type { Reading } from '../reading';
import { joinRuns } from '../scan-number';
import { standardName } from './templates';
import type { TokenSource } from './tokens';

/** An object as it stands in the file. A standard type has its usual spelling. */
export interface Parsed extends XObject {
  readonly at: number;
  readonly items: ParsedItem[];
  /** The file ended inside this object. */
  cut?: boolean;
}

export type ParsedItem = Parsed | Exclude<XItem, XObject>;

/** The types whose numbers go into the document, so that their spelling does not matter. */
const READ_TYPES = new Set(
  'FrameTransformMatrix Mesh MeshNormals MeshTextureCoords MeshVertexColors MeshMaterialList Material SkinWeights DeclData FVFData AnimationKey'.split(' '),
);

const MESH_PARTS = new Set('MeshNormals MeshTextureCoords MeshVertexColors MeshMaterialList SkinWeights XSkinMeshHeader DeclData FVFData'.split(' '));

/** Whether an object of this type can only be inside the other because a brace is missing or out of place. */
function isMisplaced(type: string, parent: string): boolean {
  if (type === 'AnimationSet') return parent === 'Frame' || parent.startsWith('Animation') || READ_TYPES.has(parent);
  if (type === 'Frame' || type === 'Mesh') return READ_TYPES.has(parent);
  if (type === 'Animation' || type === 'AnimationKey') return parent === type || parent === 'AnimationKey';
  if (type === 'Material') return parent === type;
  return MESH_PARTS.has(type) && parent !== 'Mesh' && READ_TYPES.has(parent);
}

export interface ParsedFile {
  readonly root: Parsed;
  readonly templates: XTemplate[];
}

/**
 * Tokens to a tree of objects. `bytes` are the source's own, for content that has to be kept raw.
 * If braces are left open and objects stand where they cannot belong, a second pass closes them there.
 */
export function parseObjects(openSource: () => TokenSource, bytes: Uint8Array, reading: Reading, addsBraces = false): ParsedFile {
  const source = openSource();
  const root: Parsed = { kind: 'object', type: '', name: '', items: [], at: 0 };
  const templates: XTemplate[] = [];
  const open = [root];
  let sawMisplaced = false;
  for (;;) {
    const parent = open[open.length - 1];
    const token = source.next(!READ_TYPES.has(parent.type));
    switch (token.kind) {
      case 'open': {
        if (open.length > LIMITS.nesting) throw reading.error(`objects are nested more than ${LIMITS.nesting} deep.`, source.start);
        const object: Parsed = { kind: 'object', type: standardName(token.type), name: token.name, guid: token.guid, items: [], at: source.start };
        sawMisplaced ||= isMisplaced(object.type, parent.type);
        while (addsBraces && isMisplaced(object.type, open[open.length - 1].type)) {
          reading.notice(`a closing brace is missing before a ${object.type}.`, object.at);
          open.pop();
        }
        open[open.length - 1].items.push(object);
        open.push(object);
        break;
      }
      case 'close':
        if (parent === root) reading.notice('a closing brace with nothing to close was ignored.', source.start);
        else open.pop();
        break;
      case 'template':
        templates.push(token.template);
        break;
      case 'foreign':
        keepForeignTail(open, bytes, source.start, reading);
        return { root, templates };
      case 'end':
        if (parent === root) return { root, templates };
        if (sawMisplaced && !addsBraces) return parseObjects(openSource, bytes, reading, true);
        reading.cutShort(`${parent.type} ${parent.name}`.trim());
        for (const object of open) object.cut = true;
        return { root, templates };
      default:
        parent.items.push(token);
    }
  }
}

/** Past foreign bytes there is no telling where their object ends, so the rest of the file goes with it. */
function keepForeignTail([root, outermost]: Parsed[], bytes: Uint8Array, at: number, reading: Reading): void {
  if (!outermost && bytes.subarray(at).every((byte) => byte === 0)) return;
  if (!outermost || ['Frame', 'AnimationSet'].includes(outermost.type) || READ_TYPES.has(outermost.type)) throw reading.error('this is not a token of a binary .x file.', at);
  root.items[root.items.length - 1] = { kind: 'raw', bytes: Uint8Array.from(bytes.subarray(outermost.at)) };
  reading.notice(`${outermost.type} holds data in a form of its own, which is kept but not shown.`, outermost.at);
}

/** All of an object's own numbers, as one run. */
export function numbersOf({ items }: XObject): Float64Array {
  return joinRuns(items.filter((item): item is XNumbers => item.kind === 'numbers').map(({ values }) => values));
}

export function firstString({ items }: XObject): string {
  const found = items.find((item) => item.kind === 'string') ?? items.find((item) => item.kind === 'word');
  return found && 'text' in found ? found.text : '';
}
