import type { Model, TextEncoding } from '../model/model';
import type { XFormat } from '../model/native';
import type { TargetName } from './targets';

export const EXPORT_FORMATS = ['x', 'ase', 'glb', 'gltf'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const TEXTURE_PATH_RULES = ['auto', 'bare', 'keep'] as const;
export type TexturePathRule = (typeof TEXTURE_PATH_RULES)[number];

/** Leave textures where they are, copy them beside the file, or copy them in another format. */
export const TEXTURE_RULES = ['leave', 'copy', 'png', 'tga'] as const;
export type TextureRule = (typeof TEXTURE_RULES)[number];

export interface ExportOptions {
  readonly format: ExportFormat;
  /** The source's own, or else text, when absent. */
  readonly xFormat?: XFormat;
  /** The encoding to write names in. When absent, they keep their bytes. */
  readonly encoding?: TextEncoding;
  readonly animationOnly?: boolean;
  /** `auto` when absent. */
  readonly texturePaths?: TexturePathRule;
  readonly textures?: TextureRule;
  readonly target?: TargetName;
}

export function formatOfExtension(extension: string): ExportFormat | undefined {
  return EXPORT_FORMATS.find((format) => format === extension.toLowerCase());
}

/** Saving changes nothing that it need not, whatever the export options are. */
export function saveOptions(model: Model, format: ExportFormat = model.format === 'ase' ? 'ase' : 'x'): ExportOptions {
  return { format, texturePaths: 'keep' };
}

/** What an export could not carry over, or had to change, in words for the user. */
export type Losses = Set<string>;
