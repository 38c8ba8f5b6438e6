// What `import … from 'ahiru'` gives.
import { planExport } from './export/export-model';
import { EXPORT_FORMATS, type ExportOptions, TEXTURE_PATH_RULES, TEXTURE_RULES } from './export/options';
import { TARGET_NAMES } from './export/targets';
import { readModel as read } from './formats/read';
import type { ReadOptions as AllReadOptions, ReadResult } from './formats/reading';
import { type Model, TEXT_ENCODINGS } from './model/model';
import { X_FORMATS } from './model/native';

export { CutShortError, ModelError } from './formats/errors';
export type { Clip, Track } from './model/clip';
export type { Material, TextureMap } from './model/material';
export type { Matrix, Vector } from './model/matrix';
export type { Attribute, Bone, Mesh } from './model/mesh';
export type { Frame, Id, TextEncoding } from './model/model';
export { type Summary, summarise } from './model/summary';
export type { Model, ReadResult };

export type ReadOptions = Omit<AllReadOptions, 'isAscii'>;

export interface WriteOptions extends ExportOptions {
  /** Fetches a texture to embed or copy, by the path that a material gives. */
  readonly readTexture?: (path: string) => Promise<Uint8Array | undefined>;
}

export interface WriteResult {
  readonly bytes: Uint8Array;
  /** What the format or target could not hold, or had to change. */
  readonly losses: readonly string[];
  /** Images that belong beside the file, by file name. */
  readonly images: ReadonlyMap<string, Uint8Array>;
}

/** Reads `.x`, `.ase`, `.glb` or `.gltf`, known by its content. A file that cannot be read gives a `ModelError`. */
export async function readModel(bytes: Uint8Array | ArrayBuffer, options: ReadOptions = {}): Promise<ReadResult> {
  const view = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
  if (!ArrayBuffer.isView(view)) throw new TypeError("readModel takes a file's bytes, as a Uint8Array or an ArrayBuffer.");
  checkChoice('encoding', options.encoding, TEXT_ENCODINGS);
  return read(view, options);
}

export async function writeModel(model: Model, options: WriteOptions): Promise<WriteResult> {
  checkChoice('format', String(options.format), EXPORT_FORMATS);
  checkChoice('xFormat', options.xFormat, X_FORMATS);
  checkChoice('encoding', options.encoding, TEXT_ENCODINGS);
  checkChoice('texturePaths', options.texturePaths, TEXTURE_PATH_RULES);
  checkChoice('textures', options.textures, TEXTURE_RULES);
  checkChoice('target', options.target, TARGET_NAMES);
  const plan = await planExport(model, options, async (path) => (await options.readTexture?.(path)) ?? 'missing');
  return { bytes: await plan.write(), losses: plan.losses, images: plan.sidecars };
}

/** A caller in JavaScript has no types to stop a misspelling, which would write some other format. */
function checkChoice(name: string, value: string | undefined, choices: readonly string[]): void {
  if (value !== undefined && !choices.includes(value))
    throw new TypeError(`${name} must be one of ${choices.join(', ')}, and is ${value}.`);
}
