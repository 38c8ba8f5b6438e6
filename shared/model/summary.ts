import { appearance } from './appearance';
import { FILE_AXES } from './axes';
import { frameCountOf, keyTimes, secondsOf } from './clip';
import type { Vector } from './matrix';
import { faceCount, triangleCount, vertexCount } from './mesh';
import type { Model, ModelFormat, TextEncoding } from './model';
import type { XFormat } from './native';
import { type Bounds, boundsOf, boundsOfPoints } from './posed';

export type Counts = Readonly<
  Record<'frames' | 'meshes' | 'vertices' | 'faces' | 'triangles' | 'materials' | 'bones' | 'clips', number>
>;

export interface Summary {
  readonly format: ModelFormat;
  readonly xFormat?: XFormat;
  readonly encoding: TextEncoding;
  readonly counts: Counts;
  /** At rest, in the file's own axes. */
  readonly bounds: Bounds | null;
  readonly materials: readonly { name: string; diffuse: Vector; alpha: number; textures: string[] }[];
  readonly clips: readonly {
    name: string;
    seconds: number;
    frames: number;
    ticksPerSecond: number;
    rateGuessed: boolean;
    tracks: number;
    keys: number;
  }[];
}

function sum<Item>(items: readonly Item[], value: (item: Item) => number): number {
  return items.reduce((total, item) => total + value(item), 0);
}

/** A mesh counts once, however many frames hold it. */
export function countsOf(model: Model): Counts {
  return {
    frames: model.frames.length,
    meshes: model.meshes.length,
    vertices: sum(model.meshes, vertexCount),
    faces: sum(model.meshes, faceCount),
    triangles: sum(model.meshes, triangleCount),
    materials: model.materials.filter((material) => !material.subMaterials).length,
    bones: new Set(model.meshes.flatMap((mesh) => mesh.skin ?? []).map((bone) => bone.frame ?? bone.frameName)).size,
    clips: model.clips.length,
  };
}

export function summarise(model: Model): Summary {
  const bounds = boundsOf(model);
  return {
    format: model.format,
    xFormat: model.x?.format,
    encoding: model.encoding,
    counts: countsOf(model),
    bounds: (bounds && boundsOfPoints([FILE_AXES[model.format].toFile.vectors([...bounds.min, ...bounds.max])])) ?? null,
    materials: model.materials
      .filter((material) => !material.subMaterials)
      .map((material) => ({
        name: material.name,
        diffuse: material.diffuse,
        alpha: appearance(material).alpha,
        textures: material.maps.map(({ path }) => path).filter(Boolean),
      })),
    clips: model.clips.map((clip) => ({
      name: clip.name,
      seconds: secondsOf(clip),
      frames: frameCountOf(clip),
      ticksPerSecond: clip.ticksPerSecond,
      rateGuessed: clip.rateGuessed ?? false,
      tracks: clip.tracks.length + (clip.vertexTracks?.length ?? 0),
      keys: sum(keyTimes(clip), (times) => times.length),
    })),
  };
}
