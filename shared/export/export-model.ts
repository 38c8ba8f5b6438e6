import { changePaths } from '../edit/material/change-paths';
import type { Precision } from '../formats/byte-writer';
import { type Codec, codecFor, isUtf16, toUtf16, UTF8 } from '../formats/encoding';
import { listed, ModelError } from '../formats/errors';
import { type Header, isBinary } from '../formats/x/header';
import { STANDARD_TEMPLATES } from '../formats/x/templates';
import { t } from '../language/translate';
import type { Model, TextEncoding } from '../model/model';
import { nonAsciiText } from '../model/text';
import { fileName } from '../model/texture-path';
import { applyTarget } from './apply-target';
import type { TextureLoader } from './gather-textures';
import type { ExportOptions, Losses } from './options';
import { TARGETS, type Target } from './targets';
import { withTexturePaths } from './texture-paths';

export interface ExportPlan {
  readonly losses: readonly string[];
  /** The source, with the names that its textures will have beside the file. */
  readonly gathered: Model;
  /** Images that came inside the source, and have to lie beside the new file, by file name. */
  readonly sidecars: ReadonlyMap<string, Uint8Array>;
  write(): Promise<Uint8Array>;
}

/** Works out what an export will hold and lose, and leaves the writing for when it is wanted. */
export async function planExport(
  source: Model,
  options: ExportOptions,
  loadTexture: TextureLoader = async () => 'missing',
): Promise<ExportPlan> {
  const { format } = options;
  const target = options.target && TARGETS[options.target];
  if (target && !target.formats.includes(format))
    throw new ModelError(
      t('{{target}} does not read .{{format}} files. Use .{{usual}}.', {
        target: target.label,
        format,
        usual: target.formats[0],
      }),
    );
  if (options.animationOnly && target?.static)
    throw new ModelError(
      t('{{target}} takes no animation, so an export of animation only would be empty.', { target: target.label }),
    );
  const losses: Losses = new Set();
  const { textures = 'leave' } = options;
  const embeds = (format === 'glb' || format === 'gltf') && target?.embedsImages !== false;
  const copies = textures !== 'leave' && !embeds && !options.animationOnly;
  const gathered = copies
    ? await (await import('./gather-textures')).gatherTextures(source, textures, target, loadTexture, losses)
    : source;
  let model = options.animationOnly ? animationOnly(source, losses) : gathered;
  if (target) model = applyTarget(model, target, losses);
  const paths = target?.texturePaths ?? options.texturePaths ?? 'auto';

  if (format === 'glb' || format === 'gltf') {
    const { fitToGltf, imagesToEmbed } = await import('./fit-gltf');
    const fitted = fitToGltf(model, losses);
    if (target?.embedsImages === false && fitted.materials.some(({ maps }) => maps.length))
      losses.add(t('{{target}} takes textures as files of their own, so none is embedded.', { target: target.label }));
    const found = target?.embedsImages === false ? new Map() : await imagesToEmbed(fitted, loadTexture, losses);
    // The names of textures that stay outside are noted in the file, and follow the same rule.
    const renamed = withTexturePaths(fitted, paths, new Set());
    const materials = fitted.materials.map((material, at) =>
      material.maps.some(({ path }) => path.split('*').some((each) => found.has(each))) ? material : renamed.materials[at],
    );
    const write = async (): Promise<Uint8Array> =>
      (await import('../formats/gltf/write')).writeGltf({ ...fitted, materials }, found, format);
    return { losses: [...losses], gathered, sidecars: target?.embedsImages === false ? sidecarsOf(fitted) : new Map(), write };
  }

  const sidecars = sidecarsOf(model);
  model = withTexturePaths(model, paths, losses);
  const header = xHeader(source, options, target, losses);
  model =
    format === 'x'
      ? (await import('./fit-x')).fitToX(model, header, target, losses)
      : (await import('./fit-ase')).fitToAse(model, target, losses);
  const keepsUtf16 = format === source.format && !target && (format === 'ase' || header.format === 'text');
  const codec = await codecToWrite(model, options.encoding ?? target?.encoding, keepsUtf16, losses);
  if (isUtf16(codec.encoding) && format === 'x' && header.format !== 'text')
    throw new ModelError(t('only the text encoding of .x can be written as UTF-16.'));
  const cameAsFloats = source.x && isBinary(source.x.format) && source.x.floatBits === 32;
  const precision: Precision = format === source.format && !target && !cameAsFloats ? 'exact' : 'single';
  const write = async (): Promise<Uint8Array> => {
    const bytes =
      format === 'x'
        ? await (await import('../formats/x/write')).writeX(model, {
            ...header,
            codec,
            precision,
            inlineMaterials: target?.inlineMaterials ?? false,
          })
        : (await import('../formats/ase/write')).writeAse(model, codec, precision);
    return isUtf16(codec.encoding) ? toUtf16(bytes, codec.encoding) : bytes;
  };
  return { losses: [...losses], gathered, sidecars, write };
}

export interface ExportFiles {
  readonly loadTexture: TextureLoader;
  /** Stores an image beside the new file, replacing nothing, and returns the name that it got. */
  placeImage(name: string, bytes: Uint8Array): Promise<string>;
}

/** The new file's bytes. Images that have to lie beside it are put there first. */
export async function exportModel(
  model: Model,
  options: ExportOptions,
  files: ExportFiles,
): Promise<{ bytes: Uint8Array; losses: readonly string[] }> {
  const plan = await planExport(model, options, files.loadTexture);
  const moved = new Map<string, string>();
  for (const [name, bytes] of plan.sidecars) {
    const placed = await files.placeImage(name, bytes);
    if (placed !== name) moved.set(name, placed);
  }
  const renamed = changePaths(plan.gathered, (path) => moved.get(path) ?? path);
  const final = moved.size ? await planExport(renamed, { ...options, textures: 'leave' }, files.loadTexture) : plan;
  return { bytes: await final.write(), losses: plan.losses };
}

/** The frames and the clips, and nothing that is drawn. */
function animationOnly(model: Model, losses: Losses): Model {
  if (model.clips.length === 0) losses.add(t('The model has no animation, so only its frames are written.'));
  if (model.clips.some((clip) => clip.vertexTracks?.length)) losses.add(t('Vertex animation is left out with its mesh.'));
  return {
    ...model,
    frames: model.frames.map((frame) => ({ ...frame, meshes: [] })),
    meshes: [],
    materials: [],
    // The writer declares again the standard templates that are still needed.
    x: model.x && { ...model.x, templates: model.x.templates.filter(({ name }) => !STANDARD_TEMPLATES.has(name.toLowerCase())) },
    clips: model.clips.map((clip) => ({ ...clip, vertexTracks: undefined })),
  };
}

function sidecarsOf({ images, materials }: Model): Map<string, Uint8Array> {
  const used = new Set(materials.flatMap(({ maps }) => maps.flatMap(({ path }) => path.split('*'))));
  return new Map([...(images ?? [])].filter(([path]) => used.has(path)).map(([path, bytes]) => [fileName(path), bytes]));
}

function xHeader({ x }: Model, { xFormat }: ExportOptions, target: Target | undefined, losses: Losses): Header {
  const wanted = xFormat ?? x?.format ?? 'text';
  const readable = target?.xFormats;
  const format =
    !readable || readable.includes(wanted)
      ? wanted
      : (readable.find((each) => isBinary(each) === isBinary(wanted)) ?? readable[0]);
  if (target && xFormat && format !== xFormat)
    losses.add(
      t('{{target}} does not read {{wanted}} files, so this one is {{format}}.', {
        target: target.label,
        wanted: xFormat,
        format,
      }),
    );
  return { format, version: x?.version ?? '0303', floatBits: target?.strictSyntax ? 32 : (x?.floatBits ?? 32) };
}

/** The model's own encoding gives way to UTF-8 rather than lose a name. One that was asked for never does. */
async function codecToWrite(model: Model, asked: TextEncoding | undefined, keepsUtf16: boolean, losses: Losses): Promise<Codec> {
  const encoding = asked ?? (isUtf16(model.encoding) && !keepsUtf16 ? 'utf-8' : model.encoding);
  const texts = nonAsciiText(model);
  if (texts.length === 0) return { ...UTF8, encoding };
  const codec = await codecFor(encoding);
  const unheld = texts.filter((text) => !codec.holds(text));
  if (unheld.length === 0) return codec;
  if (asked)
    throw new ModelError(
      t('{{encoding}} cannot hold {{names}}. Rename, or choose another encoding.', { encoding, names: listed(unheld) }),
    );
  losses.add(t('{{encoding}} cannot hold {{names}}, so all names are written in UTF-8.', { encoding, names: listed(unheld) }));
  return UTF8;
}
