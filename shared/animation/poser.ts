import { CHANNEL_WIDTHS, type Clip, type Keys } from '../model/clip';
import { groupBy, type Hierarchy, hierarchyOf, type WorldOf } from '../model/hierarchy';
import { IDENTITY, matrixAt, multiplyInto } from '../model/matrix';
import type { Frame } from '../model/model';
import { composeInto, decompose, packTransform, TRANSFORM_AT, TRANSFORM_SIZE } from '../model/transform';
import { lerpInto, slerpInto } from './quaternions';
import { PARTS, partKeysOf, sampleInto } from './sample';

/** A clip's part in a pose. Weights are relative to each other. */
export interface Layer {
  readonly clip: Clip;
  readonly tick: number;
  readonly weight: number;
}

/** A clip's keys, each with the place in a pose that it writes. */
interface Binding {
  readonly places: readonly number[];
  readonly channels: readonly { readonly keys: Keys; readonly at: number; readonly width: number }[];
}

/** The one pose function, behind playback, baking and export. After a clip's first use it allocates nothing. */
export class Poser {
  readonly hierarchy: Hierarchy;
  /** A packed transform for each frame, in the hierarchy's order. Filled only for frames that some clip moves. */
  readonly locals: Float64Array;
  /** A matrix for each frame, in the hierarchy's order. */
  readonly worlds: Float64Array;
  private readonly parents: Int32Array;
  private readonly restMatrices: Float64Array;
  private readonly rest: Float64Array;
  private readonly sampled: Float64Array;
  private readonly moved: Uint8Array;
  private readonly local = Float64Array.from(IDENTITY);
  private readonly origin = Float64Array.from(IDENTITY);
  private readonly bindings = new WeakMap<Clip, Binding>();

  constructor(frames: readonly Frame[]) {
    this.hierarchy = hierarchyOf(frames);
    const { order, places } = this.hierarchy;
    this.parents = Int32Array.from(order, ({ parent }) => (parent === null ? -1 : (places.get(parent) as number)));
    this.restMatrices = Float64Array.from(order.flatMap((frame) => frame.matrix));
    this.rest = new Float64Array(order.length * TRANSFORM_SIZE);
    this.locals = this.rest.slice();
    this.sampled = this.rest.slice();
    this.moved = new Uint8Array(order.length);
    this.worlds = new Float64Array(order.length * 16);
    this.pose([]);
  }

  readonly worldOf: WorldOf = (frame) => {
    const place = frame === null || frame === undefined ? undefined : this.hierarchy.places.get(frame);
    return place === undefined ? IDENTITY : matrixAt(this.worlds, place * 16);
  };

  /** Blends each frame's own position, rotation and scale. A clip that leaves a frame alone holds it at rest. */
  pose(layers: readonly Layer[]): void {
    this.moved.fill(0);
    for (let at = 0; at < layers.length; at++) {
      const { places } = this.bind(layers[at].clip);
      if (layers[at].weight > 0) for (let k = 0; k < places.length; k++) this.moved[places[k]] = 1;
    }
    let total = 0;
    for (let at = 0; at < layers.length; at++) {
      const layer = layers[at];
      if (!(layer.weight > 0)) continue;
      this.sample(layer, total > 0 ? this.sampled : this.locals);
      if (total > 0) this.mixIn(layer.weight / (total + layer.weight));
      total += layer.weight;
    }
    this.updateWorlds();
  }

  private sample({ clip, tick }: Layer, out: Float64Array): void {
    const { channels } = this.bind(clip);
    out.set(this.rest);
    for (let k = 0; k < channels.length; k++) sampleInto(out, channels[k].at, channels[k].keys, channels[k].width, tick);
  }

  private mixIn(share: number): void {
    const { locals, sampled, moved } = this;
    const { rotation, scale, scaleAxis } = TRANSFORM_AT;
    for (let place = 0, at = 0; place < moved.length; place++, at += TRANSFORM_SIZE) {
      if (!moved[place]) continue;
      lerpInto(locals, at, locals, at, sampled, at, share);
      slerpInto(locals, at + rotation, locals, at + rotation, sampled, at + rotation, share);
      lerpInto(locals, at + scale, locals, at + scale, sampled, at + scale, share);
      if (locals[at + scaleAxis + 3] === 1 && sampled[at + scaleAxis + 3] === 1) continue;
      slerpInto(locals, at + scaleAxis, locals, at + scaleAxis, sampled, at + scaleAxis, share);
    }
  }

  private updateWorlds(): void {
    const { worlds, parents, moved, local } = this;
    for (let place = 0; place < parents.length; place++) {
      const above = parents[place] < 0 ? this.origin : worlds;
      const aboveAt = Math.max(0, parents[place]) * 16;
      if (moved[place]) composeInto(local, this.locals, place * TRANSFORM_SIZE);
      multiplyInto(worlds, place * 16, above, aboveAt, moved[place] ? local : this.restMatrices, moved[place] ? 0 : place * 16);
    }
  }

  private bind(clip: Clip): Binding {
    return this.bindings.get(clip) ?? this.bindAnew(clip);
  }

  private bindAnew(clip: Clip): Binding {
    const places: number[] = [];
    const channels: Binding['channels'][number][] = [];
    for (const [frame, tracks] of groupBy(clip.tracks, (track) => track.frame)) {
      const place = frame === null ? undefined : this.hierarchy.places.get(frame);
      if (place === undefined) continue;
      const at = place * TRANSFORM_SIZE;
      if (!this.rest.subarray(at, at + TRANSFORM_SIZE).some(Boolean)) {
        this.rest.set(packTransform(decompose(this.hierarchy.order[place].matrix)), at);
      }
      const parts = partKeysOf(tracks);
      places.push(place);
      for (const part of PARTS) {
        const keys = parts[part];
        if (keys) channels.push({ keys, at: at + TRANSFORM_AT[part], width: CHANNEL_WIDTHS[part] });
      }
    }
    const binding = { places, channels };
    this.bindings.set(clip, binding);
    return binding;
  }
}
