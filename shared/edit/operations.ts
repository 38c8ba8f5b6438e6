// The edits that may take long, by name, so that a worker, the doctor and the command line can all ask for them.

import type { NameRule } from '../export/x-names';
import { t, tn } from '../language/translate';
import type { Mesh } from '../model/mesh';
import type { Id, Model } from '../model/model';
import { countsOf } from '../model/summary';
import { fileName, isAuthorPath } from '../model/texture-path';
import { changePaths } from './material/change-paths';
import { mergeMaterials } from './material/merge-materials';
import { changeMeshes, type Edited, type Piece } from './mesh/change-meshes';
import { degenerateFaces, deleteElements, type Elements } from './mesh/elements';
import { flipFaces, flipV } from './mesh/flip';
import { mergeMeshes } from './mesh/merge';
import { mirroredMeshes } from './mesh/mirrored';
import { defaultTolerance } from './mesh/near-vertices';
import { recomputeNormals } from './mesh/recompute-normals';
import { splitByMaterial, splitToVertices } from './mesh/split';
import { triangulate } from './mesh/triangulate';
import { dropMissingBones, fillWeights, limitWeights } from './mesh/weights';
import { weld } from './mesh/weld';
import { zeroNonFinite } from './mesh/zero-non-finite';
import { mapSharing } from './parts';
import { applyTransforms } from './scene/apply-transforms';
import { cleanNames } from './scene/clean-names';
import { mendMotion } from './scene/mend-motion';
import { centreModel, groundModel, mirrorModel, scaleModel, turnModel } from './scene/transform-model';

export interface Job {
  readonly model: Model;
  /** The meshes or frames to work on. None means all. */
  readonly ids: readonly Id[];
  readonly onProgress?: (share: number) => void;
}

function eachMesh({ model, ids, onProgress }: Job, change: (mesh: Mesh) => Mesh | Piece | readonly Piece[]): Edited {
  let done = 0;
  return changeMeshes(model, ids, (mesh) => {
    onProgress?.(done++ / (ids.length || model.meshes.length));
    const changed = change(mesh);
    return 'positions' in changed ? { mesh: changed } : changed;
  });
}

const OPERATIONS = {
  weld: (job: Job, tolerance?: number) =>
    eachMesh(job, (mesh) => {
      const shots = job.model.clips.flatMap(
        (clip) => clip.vertexTracks?.find((track) => track.mesh === mesh.id)?.positions ?? [],
      );
      return weld(mesh, tolerance ?? defaultTolerance(mesh), shots);
    }),
  recomputeNormals(job: Job, degrees: number) {
    const mirrored = mirroredMeshes(job.model);
    return eachMesh(job, (mesh) => recomputeNormals(mesh, degrees, mirrored.has(mesh.id)));
  },
  flipFaces: (job: Job, faces?: Uint32Array) => eachMesh(job, (mesh) => flipFaces(mesh, faces)),
  flipV: (job: Job) => eachMesh(job, flipV),
  triangulate: (job: Job) => eachMesh(job, triangulate),
  merge: ({ model, ids }: Job) => mergeMeshes(model, ids),
  splitByMaterial: (job: Job) => eachMesh(job, splitByMaterial),
  splitToVertices: (job: Job, most: number) => eachMesh(job, (mesh) => splitToVertices(mesh, most)),
  async optimise(job: Job) {
    const { optimise, optimiserReady } = await import('./mesh/optimise');
    await optimiserReady;
    return eachMesh(job, optimise);
  },
  async simplify(job: Job, share: number) {
    const { simplify, simplifierReady } = await import('./mesh/simplify');
    await simplifierReady;
    const mirrored = mirroredMeshes(job.model);
    return eachMesh(job, (mesh) => simplify(mesh, share, mirrored.has(mesh.id)));
  },
  limitWeights: (job: Job, most: number) => eachMesh(job, (mesh) => limitWeights(mesh, most)),
  fillWeights: (job: Job) => eachMesh(job, fillWeights),
  dropMissingBones: (job: Job) => eachMesh(job, dropMissingBones),
  deleteElements: (job: Job, elements: Elements) => eachMesh(job, (mesh) => deleteElements(mesh, elements)),
  dropDegenerateFaces: (job: Job) =>
    eachMesh(job, (mesh) => deleteElements(mesh, { kind: 'faces', indices: degenerateFaces(mesh) })),
  zeroNonFinite: (job: Job) => eachMesh(job, zeroNonFinite),
  mendMotion: ({ model }: Job) => mendMotion(model),
  scale: ({ model }: Job, factor: number) => scaleModel(model, factor),
  turn: ({ model }: Job, axis: number, sign: number) => turnModel(model, axis, sign),
  mirror: ({ model }: Job, axis: number) => mirrorModel(model, axis),
  centre: ({ model }: Job) => centreModel(model),
  ground: ({ model }: Job) => groundModel(model),
  applyTransforms: ({ model, ids }: Job) => applyTransforms(model, ids),
  mergeMaterials: ({ model }: Job) => mergeMaterials(model),
  cutAbsolutePaths: ({ model }: Job) =>
    changePaths(model, (path) => (isAuthorPath(path) ? fileName(path).replace(/^[a-z]:/i, '') : path)),
  cleanNames: ({ model }: Job, rule?: NameRule) => cleanNames(model, rule),
  dropStrayTracks({ model }: Job): Model {
    const clips = mapSharing(model.clips, (clip) => {
      const tracks = clip.tracks.filter(({ frame }) => frame !== null);
      return tracks.length < clip.tracks.length ? { ...clip, tracks } : clip;
    });
    return clips === model.clips ? model : { ...model, clips };
  },
};

type Operations = typeof OPERATIONS;
type ArgumentsOf<Name extends keyof Operations> = Operations[Name] extends (job: Job, ...rest: infer Rest) => unknown
  ? Rest
  : never;

/** An operation's name, then its arguments. */
export type Operation = { [Name in keyof Operations]: readonly [Name, ...ArgumentsOf<Name>] }[keyof Operations];

export async function operate(job: Job, [name, ...rest]: Operation): Promise<Edited> {
  const result = await (OPERATIONS[name] as (job: Job, ...values: unknown[]) => Model | Edited | Promise<Edited>)(job, ...rest);
  return 'notices' in result ? result : { model: result, notices: [] };
}

const CHANGES = {
  vertices: (count: number, was: string) => tn(count, '{{was}} → {{count}} vertex', '{{was}} → {{count}} vertices', { was }),
  faces: (count: number, was: string) => tn(count, '{{was}} → {{count}} face', '{{was}} → {{count}} faces', { was }),
  meshes: (count: number, was: string) => tn(count, '{{was}} → {{count}} mesh', '{{was}} → {{count}} meshes', { was }),
  materials: (count: number, was: string) => tn(count, '{{was}} → {{count}} material', '{{was}} → {{count}} materials', { was }),
  bones: (count: number, was: string) => tn(count, '{{was}} → {{count}} bone', '{{was}} → {{count}} bones', { was }),
};

/** Before and after, for each count that changed. */
export function reportChange(before: Model, after: Model): string {
  if (before === after) return t('nothing needed changing');
  const [was, now] = [countsOf(before), countsOf(after)];
  const changes = (Object.keys(CHANGES) as (keyof typeof CHANGES)[])
    .filter((key) => was[key] !== now[key])
    .map((key) => CHANGES[key](now[key], was[key].toLocaleString('en')));
  if (changes.length) return changes.join(', ');
  return t('still {{vertices}} and {{faces}}', {
    vertices: tn(now.vertices, '{{count}} vertex', '{{count}} vertices'),
    faces: tn(now.faces, '{{count}} face', '{{count}} faces'),
  });
}
