import type { AseRows, AseTag } from '../../model/native';
import { ByteWriter, type Precision } from '../byte-writer';
import type { Codec } from '../encoding';
import { FACE, LISTS, type ListFormat } from './lists';
import { DECIMALS } from './tags';

const DEEPEST_INDENT = 40;

/** Tags to bytes, laid out as 3ds Max does, which is what hand-written parsers expect. */
export function printTags(tags: readonly AseTag[], codec: Codec, precision: Precision): Uint8Array {
  const out = new ByteWriter();
  const print = ({ name, args, children, rows }: AseTag, depth: number): void => {
    const indent = '\t'.repeat(Math.min(depth, DEEPEST_INDENT));
    const gap = name === '3DSMAX_ASCIIEXPORT' ? '\t' : ' ';
    // After a quote left open, or a comment, a brace on the same line would not count.
    const brace = /"|\/\//.test(args.replace(/"[^"]*"/g, '')) ? `\r\n${indent}{` : '{';
    out.bytes(codec.encode(`${indent}${[name && `*${name}`, args, children && brace].filter(Boolean).join(gap)}\r\n`));
    if (!children) return;
    for (const child of children) print(child, depth + 1);
    const format = LISTS.get(name);
    if (rows && name === 'MESH_FACE_LIST') printFaces(out, rows, `${indent}\t`);
    else if (rows && format) printRows(out, rows, format, `${indent}\t`, rows.computed ? 'single' : precision);
    out.ascii(`${indent}}\r\n`);
  };
  for (const tag of tags) print(tag, 0);
  return out.finish();
}

function printRows(
  out: ByteWriter,
  { values, width }: AseRows,
  { tags, columns }: ListFormat,
  indent: string,
  precision: Precision,
): void {
  const heads = tags.map((tag) => `${indent}${tag === 'MESH_VERTEXNORMAL' ? '\t' : ''}*${tag} `);
  const first = width - columns.length;
  for (let row = 0; row < values.length; row += width) {
    out.ascii(heads[first ? values[row] : 0]);
    for (let column = 0; column < columns.length; column++) {
      if (column > 0) out.byte(9);
      if (columns.charCodeAt(column) === 105) out.integer(values[row + first + column]);
      else out.decimal(values[row + first + column], DECIMALS, precision);
    }
    out.uint16(0x0a0d);
  }
}

const EDGE_FLAGS = Array.from(
  { length: 8 },
  (_, bits) => ` AB:    ${bits & 1} BC:    ${(bits >> 1) & 1} CA:    ${bits >> 2}\t *MESH_SMOOTHING `,
);
const CORNER_LABELS = [':    A: ', ' B: ', ' C: '];

function printFaces(out: ByteWriter, { values, groupLists = [] }: AseRows, indent: string): void {
  const head = `${indent}*MESH_FACE `;
  const groups: string[] = [];
  for (let row = 0; row < values.length; row += FACE.width) {
    out.ascii(head);
    out.integer(values[row]);
    for (let corner = 0; corner < 3; corner++) {
      out.ascii(CORNER_LABELS[corner]);
      out.integer(values[row + FACE.a + corner]);
    }
    const place = values[row + FACE.smoothing];
    groups[place] ??= `${groupLists[place]?.join() ?? ''} \t*MESH_MTLID `;
    out.ascii(EDGE_FLAGS[values[row + FACE.edges] & 7]);
    out.ascii(groups[place]);
    out.integer(values[row + FACE.material]);
    out.uint16(0x0a0d);
  }
}
