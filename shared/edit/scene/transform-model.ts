// Changes to the whole model. They go into its vertices, frames, skins and keys, and add no frame.
import { mapKeys } from '../../model/clip';
import { reverseFaces } from '../../model/faces';
import { looseMeshes } from '../../model/hierarchy';
import {
  determinant,
  IDENTITY,
  invert,
  type Matrix,
  matrixAt,
  multiply,
  transformPoints,
  translation,
  type Vector,
} from '../../model/matrix';
import { isDirection } from '../../model/mesh';
import { byId, type Model } from '../../model/model';
import { boundsOf } from '../../model/posed';
import { isSkinned } from '../../model/skin';
import { tidy } from '../tidy';
import { placeMeshes } from './place-meshes';
import { tidyMatrix } from './set-frame-matrix';
import { mapRuns, mapVectorKeys, premultiplyFrames, transformTrack } from './transform-track';

/** `axes` swaps and flips axes, and does nothing else. Every space in the model changes alike, so every pose does. */
function changeSpace(model: Model, axes: Matrix, scale: number): Model {
  const change = axes.map((value, cell) => (cell < 12 ? value * scale : value));
  const undo = invert(change);
  const mirrors = determinant(axes) < 0;
  const inNewSpace = (matrix: Matrix): Matrix => multiply(change, multiply(matrix, undo));
  const points = (values: Float64Array): Float64Array => tidy(transformPoints(values, change));
  const turned = (values: Float64Array, width: number, by: Matrix): Float64Array => {
    const out = values.slice();
    for (let at = 0; at < values.length; at += width)
      for (let k = 0; k < 3; k++) out[at + k] = by[k] * values[at] + by[4 + k] * values[at + 1] + by[8 + k] * values[at + 2] + 0;
    return out;
  };
  // The axis of a rotation is turned round by a mirror.
  const forRotations = mirrors ? axes.map((value, cell) => (cell < 12 ? -value : value)) : axes;

  const meshes = model.meshes.map((mesh) => ({
    ...(mirrors ? reverseFaces(mesh) : mesh),
    positions: points(mesh.positions),
    offset: mesh.offset && inNewSpace(mesh.offset),
    skin: mesh.skin?.map((bone) => ({ ...bone, offset: tidyMatrix(inNewSpace(bone.offset)) })),
  }));
  const changed: Model = {
    ...model,
    frames: model.frames.map((frame) => ({
      ...frame,
      matrix: tidyMatrix(inNewSpace(frame.matrix)),
      shape: frame.shape && {
        offset: inNewSpace(frame.shape.offset),
        lines: frame.shape.lines.map((line) => ({ ...line, points: points(line.points) })),
      },
    })),
    meshes: meshes.map((mesh) => ({
      ...mesh,
      attributes: mesh.attributes.map((each) =>
        isDirection(each) && axes !== IDENTITY
          ? { ...each, values: turned(each.values, each.width, axes), basis: each.basis && inNewSpace(each.basis) }
          : each,
      ),
    })),
    clips: model.clips.map((clip) => ({
      ...clip,
      vertexTracks: clip.vertexTracks?.map((track) => ({ ...track, positions: track.positions.map(points) })),
      tracks: clip.tracks.map((track) =>
        mapKeys(track, (keys, channel) => {
          const { values, curve } = keys;
          if (channel === 'position') return mapVectorKeys(keys, (each) => transformPoints(each, change));
          if (channel === 'scale') return mapVectorKeys(keys, (each) => transformPoints(each, axes.map(Math.abs)));
          if (channel === 'matrix') return { ...keys, values: mapRuns(values, 16, (at) => inNewSpace(matrixAt(values, at))) };
          const turns =
            curve?.kind === 'tcb' && curve.turns ? { ...curve, turns: transformPoints(curve.turns, forRotations) } : curve;
          return { ...keys, values: turned(values, 4, forRotations), curve: turns };
        }),
      ),
    })),
  };
  return axes[5] === 1 ? changed : withLightsAimed(changed, mirrors ? multiply(axes, IDENTITY.with(0, -1)) : axes);
}

/** Lights and cameras look along their own -Y, whatever has become of the other frames' axes. */
function withLightsAimed(model: Model, turn: Matrix): Model {
  const aimed = new Set(model.frames.filter(({ light, camera }) => light || camera).map(({ id }) => id));
  if (aimed.size === 0) return model;
  const clips = model.clips.map((clip) => ({
    ...clip,
    tracks: clip.tracks.map((track) =>
      aimed.has(track.frame ?? 0)
        ? transformTrack(track, clip, byId(model.frames).get(track.frame ?? 0)?.matrix ?? IDENTITY, IDENTITY, turn)
        : track,
    ),
  }));
  const frames = model.frames.map((frame) => (aimed.has(frame.id) ? { ...frame, matrix: multiply(frame.matrix, turn) } : frame));
  return premultiplyFrames(
    { ...model, frames, clips },
    new Map(frames.filter(({ parent }) => aimed.has(parent ?? 0)).map(({ id }) => [id, invert(turn)])),
  );
}

export function scaleModel(model: Model, factor: number): Model {
  // A negative factor mirrors along all three axes.
  return changeSpace(model, factor < 0 ? IDENTITY.with(0, -1).with(5, -1).with(10, -1) : IDENTITY, Math.abs(factor));
}

/** Along one of the document's axes. */
export function mirrorModel(model: Model, axis: number): Model {
  return changeSpace(model, IDENTITY.with(axis * 5, -1), 1);
}

/** A quarter turn, counter-clockwise about one of the document's axes, or clockwise for a negative `sign`. */
export function turnModel(model: Model, axis: number, sign: number): Model {
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
  return changeSpace(
    model,
    IDENTITY.with(u * 5, 0)
      .with(v * 5, 0)
      .with(u * 4 + v, sign)
      .with(v * 4 + u, -sign),
    1,
  );
}

function shiftModel(model: Model, by: Vector): Model {
  const shift = translation(by);
  const roots = new Map(model.frames.filter(({ parent }) => parent === null).map(({ id }) => [id, shift]));
  const moved = placeMeshes(premultiplyFrames(model, roots), new Map(looseMeshes(model).map(({ id }) => [id, shift])));
  // Missing bones stand at the origin, and would stay behind. A skeleton that is wholly in another file is left alone.
  const meshes = moved.meshes.map((mesh) =>
    isSkinned(mesh) && mesh.skin?.some(({ frame }) => frame === null)
      ? {
          ...mesh,
          skin: mesh.skin.map((bone) => (bone.frame === null ? { ...bone, offset: multiply(shift, bone.offset) } : bone)),
        }
      : mesh,
  );
  return { ...moved, meshes };
}

export function centreModel(model: Model): Model {
  const { min, max } = boundsOf(model) ?? { min: [0, 0, 0], max: [0, 0, 0] };
  return shiftModel(model, [-(min[0] + max[0]) / 2, -(min[1] + max[1]) / 2, -(min[2] + max[2]) / 2]);
}

export function groundModel(model: Model): Model {
  return shiftModel(model, [0, -(boundsOf(model)?.min[1] ?? 0), 0]);
}
