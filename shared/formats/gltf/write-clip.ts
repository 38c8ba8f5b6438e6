import type { Document, GLTF, Node } from '@gltf-transform/core';
import { straightened } from '../../animation/bake';
import { alignQuaternions, slerpInto } from '../../animation/quaternions';
import { partKeysOf } from '../../animation/sample';
import { type Clip, type Keys, keyTimes, ticksPerFrame } from '../../model/clip';
import { groupBy } from '../../model/hierarchy';
import type { Id } from '../../model/model';
import type { AddAccessor } from './accessors';
import type { FrameNodes } from './write-nodes';

/** Every track has a frame. `morphed` gives the nodes that show each mesh with a vertex track. */
export function writeClip(
  gltf: Document,
  add: AddAccessor,
  clip: Clip,
  nodes: ReadonlyMap<Id | null, FrameNodes>,
  morphed: ReadonlyMap<Id, Node>,
): void {
  const animation = gltf.createAnimation(clip.name);
  const earliest = keyTimes(clip).reduce((least, times) => Math.min(least, times[0] ?? 0), 0);
  const inputs = new Map<string, ReturnType<AddAccessor>>();
  const channel = (node: Node, path: GLTF.AnimationChannelTargetPath, times: Float64Array, values: Float32Array): void => {
    const key = times.join();
    const input = inputs.get(key) ?? add('SCALAR', risingSeconds(times, earliest, clip.ticksPerSecond));
    inputs.set(key, input);
    const sampler = gltf
      .createAnimationSampler()
      .setInput(input)
      .setOutput(add(path === 'rotation' ? 'VEC4' : path === 'weights' ? 'SCALAR' : 'VEC3', values));
    animation
      .addSampler(sampler)
      .addChannel(gltf.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler));
  };
  const vectors = (node: Node, path: 'translation' | 'scale', keys: Keys): void => {
    const { times, values } = straightened(keys, 3, ticksPerFrame(clip));
    channel(node, path, times, new Float32Array(values));
  };
  const rotations = (node: Node, keys: Keys, inverse = false): void => {
    const { times, values } = straightened(keys, 4, ticksPerFrame(clip));
    const unit = new Float32Array(values.length);
    for (let at = 0; at < values.length; at += 4) slerpInto(unit, at, values, at, values, at, 0);
    channel(node, 'rotation', times, alignQuaternions(inverse ? unit.map((value, at) => (at % 4 < 3 ? -value : value)) : unit));
  };

  for (const [frame, tracks] of groupBy(clip.tracks, (track) => track.frame)) {
    const { outer, scaled, inner } = nodes.get(frame) as FrameNodes;
    const { position, rotation, scale, scaleAxis } = partKeysOf(tracks);
    if (position) vectors(outer, 'translation', position);
    if (rotation) rotations(outer, rotation);
    if (scale) vectors(scaled, 'scale', scale);
    if (!scaleAxis || scaled === outer) continue;
    rotations(scaled, scaleAxis);
    rotations(inner, scaleAxis, true);
  }
  for (const { mesh, times } of clip.vertexTracks ?? []) {
    const node = morphed.get(mesh);
    if (node)
      channel(
        node,
        'weights',
        times,
        new Float32Array(times.length ** 2).map((_, at) => Number(at % (times.length + 1) === 0)),
      );
  }
  if (animation.listChannels().length === 0) animation.dispose();
}

/** glTF wants times that start no earlier than zero and never repeat. */
function risingSeconds(times: Float64Array, earliest: number, ticksPerSecond: number): Float32Array {
  const seconds = Float32Array.from(times, (tick) => (tick - earliest) / ticksPerSecond);
  for (let key = 1; key < seconds.length; key++) {
    if (seconds[key] <= seconds[key - 1]) seconds[key] = seconds[key - 1] * (1 + 2 ** -22) + 1e-7;
  }
  return seconds;
}
