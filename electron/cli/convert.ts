import { extname } from 'node:path';
import type { Command } from 'commander';
import type { Operation } from '../../shared/edit/operations';
import {
  EXPORT_FORMATS,
  type ExportOptions,
  formatOfExtension,
  type TexturePathRule,
  type TextureRule,
} from '../../shared/export/options';
import { TARGETS, type TargetName } from '../../shared/export/targets';
import type { TextEncoding } from '../../shared/model/model';
import type { XFormat } from '../../shared/model/native';
import { exists } from '../host/files';
import { convertFile, type Job } from './convert-file';
import { report } from './output';

interface ConvertFlags {
  readonly outDir?: string;
  readonly to?: string;
  readonly xFormat?: XFormat;
  readonly animationOnly?: boolean;
  readonly target?: TargetName;
  readonly encoding?: TextEncoding;
  readonly writeEncoding?: TextEncoding;
  readonly texturePaths: TexturePathRule;
  readonly textureDir?: string[];
  readonly textures: TextureRule;
  readonly clipsFrom?: string[];
  readonly weld?: boolean;
  readonly optimize?: boolean;
  readonly maxVertices?: number;
  readonly force?: boolean;
}

export async function convert(paths: string[], flags: ConvertFlags, command: Command): Promise<void> {
  const refuse = (message: string): never => command.error(`error: ${message}`);
  const { outDir, to, xFormat, animationOnly, target, texturePaths, textureDir = [] } = flags;
  if ((outDir === undefined) !== (to === undefined)) refuse('--out-dir and --to go together.');
  if (outDir === undefined && paths.length !== 2) refuse('give one input and one output, or use --out-dir and --to.');
  const format =
    formatOfExtension(to ?? extname(paths[1]).slice(1)) ??
    refuse(`the output's extension must be one of ${EXPORT_FORMATS.join(', ')}.`);
  if (xFormat && format !== 'x') refuse('--x-format applies only to .x output.');
  if (target && !TARGETS[target].formats.includes(format))
    refuse(`--target ${target} writes ${TARGETS[target].formats.join(' or ')}, not ${format}.`);
  for (const folder of textureDir) if (!(await exists(folder))) refuse(`the --texture-dir "${folder}" does not exist.`);

  const options: ExportOptions = {
    format,
    xFormat,
    animationOnly,
    target,
    texturePaths,
    textures: flags.textures,
    encoding: flags.writeEncoding,
  };
  // Optimising first leaves neighbours together, so that a split cuts through few vertices.
  const operations: Operation[] = [];
  if (flags.weld) operations.push(['weld']);
  if (flags.optimize) operations.push(['optimise']);
  if (flags.maxVertices) operations.push(['splitToVertices', flags.maxVertices]);
  const settings: Omit<Job, 'input' | 'output'> = {
    clipsFrom: flags.clipsFrom ?? [],
    operations,
    options,
    readEncoding: flags.encoding,
    textureFolders: textureDir,
    force: flags.force ?? false,
  };
  if (outDir !== undefined) return (await import('./batch')).convertAll(paths, outDir, settings);
  report(paths[0], await convertFile({ ...settings, input: paths[0], output: paths[1] }));
}
