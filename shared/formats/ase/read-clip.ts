import type { PartKeys } from '../../animation/sample';
import { FROM_Z_UP } from '../../model/axes';
import { type Clip, keysOf, type Track, type VertexTrack } from '../../model/clip';
import { restWorlds } from '../../model/hierarchy';
import type { Mesh } from '../../model/mesh';
import { byId, type Frame, type Id } from '../../model/model';
import type { AseKeyDialect, AseTag } from '../../model/native';
import { lacksParent, relativeToParents, underMissingParent } from './key-dialect';
import { readKeys } from './read-keys';
import { tripletsOf } from './read-mesh';
import { childOf, childrenOf, numberIn } from './tags';

/** Each frame's TM_ANIMATION. A target's stands in the block of its light or camera, with its id as the slot. */
export function animationBlocks(frames: readonly Frame[]): Map<Id, AseTag> {
  const blocks = new Map<Id, AseTag>();
  for (const frame of frames) {
    for (const block of childrenOf(frame.ase, 'TM_ANIMATION')) {
      const id = block.slot ?? frame.id;
      if (!blocks.has(id) && byId(frames).has(id)) blocks.set(id, block);
    }
  }
  return blocks;
}

export function readTracks(frames: readonly Frame[], { absoluteRotations, worldSpace }: AseKeyDialect): Track[] {
  const keys = new Map<Id, PartKeys>();
  for (const [id, block] of animationBlocks(frames)) {
    const frame = byId(frames).get(id) as Frame;
    const parts = readKeys(block, worldSpace ? restWorlds(frames)(id) : frame.matrix, absoluteRotations);
    keys.set(id, lacksParent(frame) && !worldSpace ? underMissingParent(parts, frame.matrix, MAX_TICKS_PER_FRAME) : parts);
  }
  const tracks = [...(worldSpace ? relativeToParents(keys, frames) : keys)].map(
    ([frame, parts]): Track => ({ frame, frameName: '', ...parts }),
  );
  return tracks.filter((track) => keysOf(track).length > 0);
}

/** Nothing where the node has no MESH_ANIMATION, or one in which the number of vertices changes. */
export function readVertexTrack(node: AseTag | undefined, mesh: Mesh): VertexTrack | undefined {
  const shots = childrenOf(childOf(node, 'MESH_ANIMATION'), 'MESH')
    .map((shot) => ({
      time: numberIn(shot, 'TIMEVALUE', 0),
      positions: FROM_Z_UP.vectors(tripletsOf(childOf(shot, 'MESH_VERTEX_LIST')?.rows)),
    }))
    .sort((a, b) => a.time - b.time);
  if (shots.length === 0 || shots.some(({ positions }) => positions.length !== mesh.positions.length)) return undefined;
  return {
    mesh: mesh.id,
    times: Float64Array.from(shots, ({ time }) => time),
    positions: shots.map(({ positions }) => positions),
  };
}

export const MAX_TICKS_PER_SECOND = 4800;
export const MAX_TICKS_PER_FRAME = 160;

export function readRate(scene: AseTag | undefined): Pick<Clip, 'ticksPerSecond' | 'rateGuessed'> & { ticksPerFrame: number } {
  const [speed, ticks] = ['SCENE_FRAMESPEED', 'SCENE_TICKSPERFRAME'].map((name) => Math.max(0, numberIn(scene, name, 0)));
  const ticksPerSecond = speed * ticks || MAX_TICKS_PER_SECOND;
  return {
    ticksPerSecond,
    ticksPerFrame: ticks || ticksPerSecond / (speed || 30),
    rateGuessed: !speed && !ticks ? true : undefined,
  };
}

/** An `.ase` file has one timeline, and no name for it. */
export const CLIP_NAME = 'Scene';
