import { Euler, Quaternion, Vector3 } from 'three';
import type { Clip, Keys } from '../../shared/model/clip';
import { DEFAULT_MATERIAL } from '../../shared/model/material';
import { IDENTITY, mapVector, translation, type Vector } from '../../shared/model/matrix';
import type { Bone } from '../../shared/model/mesh';
import { EMPTY_MODEL, type Frame, type Model } from '../../shared/model/model';
import { duckParts } from './duck-body';
import { meshFrom, rounded } from './shapes';

/** Each joint's parent and its place in the world. */
const JOINTS: Readonly<Record<string, readonly [parent: string | null, at: Vector]>> = {
  Duck: [null, [0, 0, 0]],
  Body: ['Duck', [0, 0.56, 0]],
  Neck: ['Body', [0, 0.88, 0.22]],
  Head: ['Neck', [0, 1.1, 0.27]],
  Jaw: ['Head', [0, 1.16, 0.46]],
  Tail: ['Body', [0, 0.7, -0.38]],
  WingL: ['Body', [0.36, 0.84, 0.14]],
  WingR: ['Body', [-0.36, 0.84, 0.14]],
  LegL: ['Duck', [0.18, 0.36, 0.02]],
  FootL: ['LegL', [0.18, 0.035, 0.02]],
  LegR: ['Duck', [-0.18, 0.36, 0.02]],
  FootR: ['LegR', [-0.18, 0.035, 0.02]],
};
const NAMES = Object.keys(JOINTS);
const idOf = (name: string): number => NAMES.indexOf(name) + 1;
const localOf = (name: string): Vector =>
  mapVector(JOINTS[name][1], (value, axis) => value - JOINTS[JOINTS[name][0] ?? 'Duck'][1][axis]);

/** For each joint that moves: turns about X, Y and Z, then a shift along them. `t` goes once round the circle. */
type Motion = (t: number) => Readonly<Record<string, readonly number[]>>;
const { sin, cos, max } = Math;

const idle: Motion = (t) => {
  const quack = max(0, sin(t - 3.6)) ** 12;
  return {
    Body: [0.02 * sin(2 * t), 0, 0, 0, 0.008 * sin(2 * t), 0],
    Neck: [0.14 * quack, 0.16 * sin(t), 0],
    Head: [-0.3 * quack, 0.34 * sin(t), 0.1 * sin(t) ** 3],
    Jaw: [0.45 * quack, 0, 0],
    Tail: [0, 0.35 * sin(8 * t) * max(0, sin(t)) ** 6, 0],
    WingL: [0, 0, 0.04 * sin(2 * t) + 0.55 * quack],
    WingR: [0, 0, -0.04 * sin(2 * t) - 0.55 * quack],
  };
};

function stride(t: number, side: string): ReturnType<Motion> {
  const [swing, lift] = [0.55 * sin(t), max(0, -cos(t))];
  return {
    [`Leg${side}`]: [swing, 0, 0, 0, 0.09 * lift - 0.325 * (1 - cos(swing)), 0],
    [`Foot${side}`]: [-swing + 0.45 * lift * max(0, sin(t) + 0.3), 0, 0],
  };
}

const walk: Motion = (t) => ({
  Body: [0.04, -0.1 * sin(t), -0.12 * cos(t), 0.03 * cos(t), 0.018 * cos(2 * t), 0],
  Neck: [0.07 * sin(2 * t), 0.05 * sin(t), 0.05 * cos(t)],
  Head: [-0.07 * sin(2 * t) - 0.03, 0.05 * sin(t), 0.04 * cos(t)],
  Tail: [0, 0.35 * sin(t - 0.9), 0],
  WingL: [0, 0, 0.3 + 0.16 * cos(t - 0.6)],
  WingR: [0, 0, -0.3 + 0.16 * cos(t - 0.6)],
  ...stride(t, 'L'),
  ...stride(t + Math.PI, 'R'),
});

const paddle = (t: number, side: string): ReturnType<Motion> => ({
  [`Leg${side}`]: [0.75 + 0.55 * sin(t), 0, 0, 0, 0, -0.08],
  [`Foot${side}`]: [0.7 - 0.6 * cos(t), 0, 0],
});

const swim: Motion = (t) => ({
  Body: [-0.08 + 0.03 * sin(2 * t), 0.04 * sin(t), 0.03 * cos(t), 0, -0.04 + 0.015 * cos(2 * t), 0],
  Neck: [0.16 + 0.06 * sin(2 * t - 1), 0, 0],
  Head: [-0.1 - 0.06 * sin(2 * t - 1), -0.04 * sin(t), 0],
  Tail: [0.15, 0.22 * sin(t - 1), 0],
  ...paddle(t, 'L'),
  ...paddle(t + Math.PI, 'R'),
});

const TICKS_PER_FRAME = 160;

function clipOf(id: number, name: string, frames: number, motion: Motion): Clip {
  const times = Float64Array.from({ length: frames + 1 }, (_, frame) => frame * TICKS_PER_FRAME);
  const poses = Array.from(times, (_, frame) => motion((frame / frames) * 2 * Math.PI));
  const tracks = NAMES.slice(1).map((joint) => {
    const keys = (valueFrom: (numbers: readonly number[]) => readonly number[]): Keys => {
      const values = poses.map((pose) => valueFrom(pose[joint] ?? []));
      const isStill = values.every((value) => value.join() === values[0].join());
      return isStill ? { times: times.slice(0, 1), values: rounded(values[0]) } : { times, values: rounded(values.flat()) };
    };
    return {
      frame: idOf(joint),
      frameName: '',
      rotation: keys(([x = 0, y = 0, z = 0]) => new Quaternion().setFromEuler(new Euler(x, y, z)).toArray()),
      position: keys((numbers) => mapVector(localOf(joint), (value, axis) => value + (numbers[3 + axis] ?? 0))),
    };
  });
  return { id, name, ticksPerSecond: TICKS_PER_FRAME * 30, tracks };
}

export function duckModel(texture: string): Model {
  const [meshId, materialId] = [100, 101];
  const parts = duckParts();
  const weights = parts.flatMap(({ geometry: { attributes }, weights: weigh }) =>
    Array.from({ length: attributes.position.count }, (_, vertex) =>
      weigh(new Vector3().fromBufferAttribute(attributes.position, vertex)),
    ),
  );
  const skin = NAMES.slice(1).map((name): Bone => {
    const vertices = Uint32Array.from(weights.keys()).filter((vertex) => weights[vertex][name] >= 5e-5);
    const offset = translation(mapVector(JOINTS[name][1], (value) => -value));
    return {
      frame: idOf(name),
      frameName: '',
      offset,
      vertices,
      weights: rounded(Array.from(vertices, (vertex) => weights[vertex][name])),
    };
  });
  const frames = NAMES.map((name): Frame => {
    const [parent] = JOINTS[name];
    return {
      id: idOf(name),
      name,
      parent: parent === null ? null : idOf(parent),
      matrix: parent ? [...rounded(translation(localOf(name)))] : IDENTITY,
      meshes: parent ? [] : [meshId],
    };
  });
  return {
    ...EMPTY_MODEL,
    frames,
    meshes: [
      {
        ...meshFrom(
          meshId,
          'DuckMesh',
          parts.map(({ geometry }) => geometry),
          [materialId],
        ),
        skin,
      },
    ],
    materials: [
      {
        ...DEFAULT_MATERIAL,
        id: materialId,
        name: 'Feathers',
        diffuse: [1, 1, 1],
        specular: [0.12, 0.12, 0.1],
        power: 24,
        maps: [{ slot: 'diffuse', path: texture }],
      },
    ],
    clips: [clipOf(102, 'Idle', 120, idle), clipOf(103, 'Walk', 24, walk), clipOf(104, 'Swim', 36, swim)],
  };
}
