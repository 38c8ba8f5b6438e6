import { msg, t } from '../../language/translate';
import type { XItem, XNumbers, XObject, XTemplate } from '../../model/native';
import { LIMITS } from '../limits';
import { joinRuns } from '../number-pool';
import type { Reading } from '../reading';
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
  'FrameTransformMatrix Mesh MeshNormals MeshTextureCoords MeshVertexColors MeshMaterialList Material SkinWeights DeclData FVFData AnimationKey'.split(
    ' ',
  ),
);

export const MESH_PARTS: ReadonlySet<string> = new Set(
  'MeshNormals MeshTextureCoords MeshVertexColors MeshMaterialList SkinWeights XSkinMeshHeader DeclData FVFData'.split(' '),
);

/** Whether an object of this type can only be inside the other because a brace is missing or out of place. */
function isMisplaced(type: string, parent: string): boolean {
  if (type === 'AnimationSet') return parent === 'Frame' || parent.startsWith('Animation') || READ_TYPES.has(parent);
  if (type === 'Frame' || type === 'Mesh') return READ_TYPES.has(parent);
  if (type === 'Animation' || type === 'AnimationKey') return parent === type || parent === 'AnimationKey';
  if (type === 'Material') return parent === type;
  return MESH_PARTS.has(type) && parent !== 'Mesh' && READ_TYPES.has(parent);
}

/** Braces were left open, and objects stood where they cannot belong: worth reading again with `addsBraces`. */
export class BracesMissing extends Error {}

/** Tokens to trees of objects, one outermost object at a time. */
export class ObjectParser {
  readonly templates: XTemplate[] = [];

  /** `bytes` are the source's own, for content that has to be kept raw. */
  constructor(
    private readonly source: TokenSource,
    private readonly bytes: Uint8Array,
    private readonly reading: Reading,
    private readonly addsBraces: boolean,
  ) {}

  /** An item's numbers last only until the next is asked for, so that their memory serves again. */
  *items(): Generator<ParsedItem> {
    const { source, reading } = this;
    const open: Parsed[] = [];
    let sawMisplaced = false;
    for (;;) {
      if (open.length === 0) source.releaseNumbers();
      const parent = open.at(-1);
      const token = source.next(!READ_TYPES.has(parent?.type ?? ''));
      if (token.kind === 'open') {
        if (open.length >= LIMITS.nesting)
          throw reading.error(t('objects are nested more than {{limit}} deep.', { limit: LIMITS.nesting }), source.start);
        const object: Parsed = {
          kind: 'object',
          type: standardName(token.type),
          name: token.name,
          guid: token.guid,
          items: [],
          at: source.start,
        };
        sawMisplaced ||= isMisplaced(object.type, parent?.type ?? '');
        while (this.addsBraces && isMisplaced(object.type, open.at(-1)?.type ?? '')) {
          reading.notice(msg('a closing brace is missing before a {{type}}.'), object.at, { type: object.type });
          const [closed] = open.splice(-1);
          if (open.length === 0) yield closed;
        }
        open.at(-1)?.items.push(object);
        open.push(object);
      } else if (token.kind === 'close') {
        open.pop();
        if (!parent) reading.notice(msg('a closing brace with nothing to close was ignored.'), source.start);
        else if (open.length === 0) yield parent;
      } else if (token.kind === 'template') {
        this.templates.push(token.template);
      } else if (token.kind === 'foreign') {
        return yield* this.foreignTail(open[0]);
      } else if (token.kind === 'end') {
        if (!parent) return;
        if (sawMisplaced && !this.addsBraces) throw new BracesMissing();
        reading.cutShort(msg('the file is cut short: it ends inside {{name}}.'), {
          name: `${parent.type} ${parent.name}`.trim(),
        });
        for (const object of open) object.cut = true;
        return yield open[0];
      } else if (parent) {
        parent.items.push(token);
      } else if (token.kind === 'numbers' || token.kind === 'string') {
        reading.notice(msg('data outside any object was ignored.'), source.start);
      } else {
        yield token;
      }
    }
  }

  /** Past foreign bytes there is no telling where their object ends, so the rest of the file goes with it. */
  private foreignTail(outermost: Parsed | undefined): ParsedItem[] {
    const { bytes, reading, source } = this;
    if (!outermost && bytes.subarray(source.start).every((byte) => byte === 0)) return [];
    if (!outermost || ['Frame', 'AnimationSet'].includes(outermost.type) || READ_TYPES.has(outermost.type)) {
      throw reading.error(t('this is not a token of a binary .x file.'), source.start);
    }
    reading.notice(msg('{{type}} holds data in a form of its own, which is kept but not shown.'), outermost.at, {
      type: outermost.type,
    });
    return [{ kind: 'raw', bytes: bytes.slice(outermost.at) }];
  }
}

/** All of an object's own numbers, as one run. */
export function numbersOf({ items }: XObject): Float64Array {
  return joinRuns(items.filter((item): item is XNumbers => item.kind === 'numbers').map(({ values }) => values));
}

export function firstString({ items }: XObject): string {
  const found = items.find((item) => item.kind === 'string') ?? items.find((item) => item.kind === 'word');
  return found && 'text' in found ? found.text : '';
}
