// Unsaved work as bytes. No model format would do: each loses something that the document can hold.
import { parse, stringify } from 'devalue';
import type { ExportFormat } from '../export/options';
import type { Model } from '../model/model';
import { seal, unseal } from './envelope';

export interface DocumentFile {
  readonly name: string;
  /** Where Save writes, and in what format. Null until an untitled model is saved. */
  readonly home: { readonly path: string; readonly format: ExportFormat } | null;
  /** The file that it was read from, if that is on disk. */
  readonly sourcePath: string | null;
  /** How the file at `home` stood when it was last read or written. */
  readonly stamp?: string;
}

export interface Work {
  readonly model: Model;
  readonly file: DocumentFile;
  readonly notices: readonly string[];
}

const ARRAY_KINDS = { Uint8Array, Int8Array, Uint16Array, Int16Array, Uint32Array, Int32Array, Float32Array, Float64Array };
type ArrayKind = keyof typeof ARRAY_KINDS;

export function packWork({ model, file, notices }: Work): Uint8Array {
  const arrays: Uint8Array[] = [];
  const graph = stringify(
    { model, file, notices },
    {
      Numbers: (value) =>
        ArrayBuffer.isView(value) && [
          (value as Uint8Array)[Symbol.toStringTag],
          arrays.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength)) - 1,
        ],
    },
  );
  // Lone surrogates stand for a name's unreadable bytes, and UTF-8 has no room for them.
  const escaped = graph.replace(/\p{Cs}/gu, (half) => JSON.stringify(half).slice(1, -1));
  return seal({ name: file.name.toWellFormed(), graph: escaped, arrays });
}

export function unpackWork(bytes: Uint8Array): Work {
  const { graph, arrays } = unseal(bytes);
  return parse(graph, { Numbers: ([kind, at]: [ArrayKind, number]) => new ARRAY_KINDS[kind](new Uint8Array(arrays[at]).buffer) });
}
