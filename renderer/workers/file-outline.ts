// The objects or tags that Save would write, as rows of text.
import { fitToAse } from '../../shared/export/fit-ase';
import { fitToX } from '../../shared/export/fit-x';
import { modelTags } from '../../shared/formats/ase/write';
import { modelObjects } from '../../shared/formats/x/model-objects';
import { tn } from '../../shared/language/translate';
import type { Model } from '../../shared/model/model';
import type { AseTag, XItem } from '../../shared/model/native';
import { formatNumber } from '../ui/parse-number';

export interface FileRow {
  readonly depth: number;
  readonly type: string;
  readonly name: string;
  readonly data: string;
  readonly hasChildren: boolean;
}

type Described<Node> = Pick<FileRow, 'type' | 'name' | 'data'> & { readonly children: readonly Node[] };

const NUMBERS_SHOWN = 16;

function dataOf(item: XItem): string[] {
  if (item.kind === 'string') return [`"${item.text}"`];
  if (item.kind === 'word') return [item.text];
  if (item.kind !== 'numbers') return [];
  const first = Array.from(item.values.slice(0, NUMBERS_SHOWN), formatNumber);
  return item.values.length > NUMBERS_SHOWN
    ? [...first, `… ${tn(item.values.length, '{{count}} number', '{{count}} numbers')}`]
    : first;
}

function describeX(item: XItem): Described<XItem> {
  const leaf = { type: '', name: '', data: '', children: [] };
  if (item.kind === 'reference') return { ...leaf, name: `{ ${item.name || item.guid} }` };
  if (item.kind === 'raw') return { ...leaf, data: tn(item.bytes.length, '{{count}} byte', '{{count}} bytes') };
  if (item.kind !== 'object') return { ...leaf, data: 'text' in item ? item.text : '' };
  const children = item.items.filter(({ kind }) => !['numbers', 'string', 'word'].includes(kind));
  return { type: item.type, name: item.name, data: item.items.slice(0, NUMBERS_SHOWN).flatMap(dataOf).join(', '), children };
}

function describeAse({ name, args, rows, children = [] }: AseTag): Described<AseTag> {
  return {
    type: name && `*${name}`,
    name: '',
    data: rows ? tn(rows.values.length / rows.width, '{{count}} row', '{{count}} rows') : args,
    children,
  };
}

function rowsOf<Node>(roots: readonly Node[], describe: (node: Node) => Described<Node>): FileRow[] {
  const rows: FileRow[] = [];
  const waiting = roots.map((node) => ({ node, depth: 0 })).reverse();
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { children, ...text } = describe(next.node);
    rows.push({ ...text, depth: next.depth, hasChildren: children.length > 0 });
    for (const node of children.toReversed()) waiting.push({ node, depth: next.depth + 1 });
  }
  return rows;
}

export function fileOutline(model: Model): FileRow[] {
  if (model.format === 'ase') return rowsOf(modelTags(fitToAse(model, undefined, new Set())), describeAse);
  const { format = 'text', version = '0303', floatBits = 32 } = model.x ?? {};
  return rowsOf(modelObjects(fitToX(model, { format, version, floatBits }, undefined, new Set()), false), describeX);
}
