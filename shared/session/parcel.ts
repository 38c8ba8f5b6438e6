// What of a model may leave the host's machine, and what of it a guest's machine may act on.
import { NameBook } from '../export/names';
import type { ExportOptions } from '../export/options';
import { imageKind } from '../images/image';
import { appearance } from '../model/appearance';
import type { Clip } from '../model/clip';
import { type Material, mapIn } from '../model/material';
import type { Model } from '../model/model';
import { isSkinned } from '../model/skin';
import { mapText } from '../model/text';
import { extensionOf, fileName, isAuthorPath, isImagePath, splitSphereMap, withoutExtension } from '../model/texture-path';
import type { SharedFile } from './contract';
import { plainLine } from './text';

const LONGEST_STEM = 60;

/** A name that any file system and both formats can hold. */
export function safeStem(name: string): string {
  return (
    plainLine(name)
      .slice(0, LONGEST_STEM)
      .replace(/[^\p{L}\p{M}\p{N}-]+/gu, '_') || '_'
  );
}

/** Exporters name materials and meshes after files. */
function withoutFolders(name: string): string {
  return (isAuthorPath(name) || /\\|:\/|\/(home|users)\//i.test(name) ? fileName(name) : name).toWellFormed();
}

function withoutKept<Part extends object>(part: Part): Part {
  return { ...part, x: undefined, ase: undefined };
}

function withKnownMaps(material: Material, names: ReadonlyMap<string, string>): Material {
  const { texture, sphereMap, opacityMap } = appearance(material);
  const known = (...paths: (string | undefined)[]): string => paths.flatMap((path) => names.get(path ?? '') ?? []).join('*');
  const maps = [
    { ...mapIn(material, 'diffuse'), slot: 'diffuse', path: known(texture, sphereMap) },
    { ...mapIn(material, 'opacity'), slot: 'opacity', path: known(opacityMap) },
  ];
  // A material's name can stand for its texture.
  const name = isImagePath(material.name) ? fileName(material.name).replaceAll('.', '_') : material.name;
  return { ...material, name, effect: undefined, maps: maps.filter(({ path }) => path) };
}

/** What is drawn and played, and no more: no comment, unknown data or folder, and no texture but those that `names` renames. */
function sealed(model: Model, names: ReadonlyMap<string, string>): Model {
  const plain: Model = {
    format: model.format,
    encoding: model.encoding,
    frames: model.frames.map(withoutKept),
    meshes: model.meshes.map(withoutKept),
    materials: model.materials.map((material) => withKnownMaps(withoutKept(material), names)),
    clips: model.clips.map((clip) => ({ ...withoutKept(clip), tracks: clip.tracks.map(withoutKept) })),
  };
  return mapText(plain, withoutFolders);
}

/** In the order in which guests have them. */
export function sharedClips({ clips }: Model): Clip[] {
  return clips.filter(({ tracks, vertexTracks }) => tracks.length || vertexTracks?.length);
}

/** `images` are the textures that may go, by the paths that the model knows them by. */
export function packed(
  model: Model,
  images: ReadonlyMap<string, Uint8Array>,
): { model: Model; options: ExportOptions; textures: SharedFile[] } {
  const book = new NameBook();
  const textures = [...images].map(([path, bytes]) => {
    const extension = splitSphereMap(path).sphereMap ? extensionOf(path) : imageKind(bytes);
    return { path, name: `${book.unique(safeStem(withoutExtension(fileName(path))))}.${extension}`, bytes };
  });
  const clips = sharedClips(model);
  // Only `.ase` holds opacity maps, lights and vertex animation, but it is written with one clip and no skin.
  const format = model.format === 'ase' && clips.length <= 1 && !model.meshes.some(isSkinned) ? 'ase' : 'x';
  return {
    model: { ...sealed({ ...model, clips }, new Map(textures.map(({ path, name }) => [path, name]))), encoding: 'utf-8' },
    options: { format, xFormat: 'binary', texturePaths: 'keep' },
    textures: textures.map(({ name, bytes }) => ({ name, bytes })),
  };
}

/** Whatever the host sent, the model names only textures that came with it, so none is ever looked for on disk. */
export function unpacked(model: Model, textures: readonly SharedFile[]): Model {
  const images = new Map(textures.filter(({ name }) => isImagePath(name)).map(({ name, bytes }) => [name, bytes]));
  return { ...sealed(model, new Map([...images.keys()].map((name) => [name, name]))), images };
}
