import { MathUtils } from 'three';
import type { Pixels } from '../../shared/images/image';

type Colour = readonly number[];
/** A colour for a point of a part: `u` goes round it and `v` from one end to the other. */
type Paint = (u: number, v: number) => Colour;

const YELLOW = [255, 214, 64];
const CREAM = [255, 241, 176];
const AMBER = [240, 168, 34];
const ORANGE = [255, 132, 44];
const { smoothstep } = MathUtils;

const mix = (from: Colour, to: Colour, share: number): Colour => from.map((value, at) => value + (to[at] - value) * share);
const spot = (u: number, v: number, radius: number, softness: number): number =>
  1 - smoothstep(Math.hypot(u, v), radius * (1 - softness), radius);

/** How much a point lies on the rim of a feather, in staggered rows. */
function featherRim(u: number, v: number, across: number, rows: number): number {
  const column = u * across + (Math.floor(v * rows) % 2) / 2;
  const reach = Math.hypot((column - Math.floor(column) - 0.5) * 1.7, (v * rows) % 1);
  return smoothstep(reach, 0.55, 0.9) * (1 - smoothstep(reach, 0.9, 1));
}

const PAINTS = {
  body: (u, v) => {
    const underside = smoothstep(Math.abs(u - 0.5), 0.2, 0.42);
    const plumage = mix(YELLOW, AMBER, featherRim(u, v, 22, 16) * 0.5 * smoothstep(v, 0.35, 0.6) * (1 - underside));
    return mix(plumage, CREAM, Math.max(underside, 1 - smoothstep(v, 0.08, 0.3)) * 0.75);
  },
  head: (u, v) =>
    mix(
      mix(YELLOW, CREAM, smoothstep(v, 0.6, 0.9) * 0.3),
      [255, 150, 105],
      spot((Math.abs(u - 0.5) - 0.155) * 2, v - 0.5, 0.085, 0.8) * 0.7,
    ),
  wing: (u, v) =>
    mix(
      mix(YELLOW, AMBER, smoothstep(v, 0.1, 1) * 0.6),
      [205, 128, 20],
      featherRim(u, v, 12, 6) * 0.55 * smoothstep(v, 0.25, 0.4),
    ),
  bill: (u, v) =>
    mix(mix(ORANGE, [255, 165, 70], 1 - v), [150, 62, 16], spot((Math.abs(u - 0.5) - 0.045) * 2.2, v - 0.42, 0.035, 0.4)),
  leg: (_, v) => mix(ORANGE, [232, 104, 28], v * 0.6),
  eye: (u, v) =>
    mix(
      [30, 24, 28],
      [255, 255, 255],
      spot(Math.sin(u * 2 * Math.PI) * v - 0.05, Math.cos(u * 2 * Math.PI) * v + 0.11, 0.075, 0.25),
    ),
} satisfies Record<string, Paint>;

export type Region = keyof typeof PAINTS;

const SIZE = 512;
const MARGIN = 4;
/** Left, top, width and height. */
const REGIONS: Readonly<Record<Region, readonly number[]>> = {
  body: [0, 0, 320, 320],
  head: [0, 320, 320, 192],
  wing: [320, 0, 192, 192],
  bill: [320, 192, 192, 160],
  leg: [320, 352, 64, 160],
  eye: [384, 352, 128, 160],
};

export function atlasUv(region: Region, u: number, v: number): [number, number] {
  const [left, top, width, height] = REGIONS[region];
  return [(left + MARGIN + u * (width - 2 * MARGIN)) / SIZE, (top + MARGIN + v * (height - 2 * MARGIN)) / SIZE];
}

export function duckTexture(): Pixels {
  const data = new Uint8Array(SIZE * SIZE * 3);
  for (const [region, [left, top, width, height]] of Object.entries(REGIONS)) {
    const share = (pixel: number, length: number): number =>
      MathUtils.clamp((pixel + 0.5 - MARGIN) / (length - 2 * MARGIN), 0, 1);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++)
        data.set(PAINTS[region as Region](share(x, width), share(y, height)), ((top + y) * SIZE + left + x) * 3);
    }
  }
  return { width: SIZE, height: SIZE, data };
}
