import {
  BoxGeometry,
  BufferAttribute,
  type BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  IcosahedronGeometry,
  Quaternion,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Track } from '../../shared/model/clip';
import { DEFAULT_MATERIAL, type Material } from '../../shared/model/material';
import { translation, type Vector } from '../../shared/model/matrix';
import type { Mesh } from '../../shared/model/mesh';
import { EMPTY_MODEL, type Frame, idSource, type Model } from '../../shared/model/model';
import { meshFrom } from './shapes';

/** Several shapes as one, with flat faces. */
function faceted(...shapes: BufferGeometry[]): BufferGeometry {
  const merged = mergeGeometries(shapes.map((shape) => (shape.index ? shape.toNonIndexed() : shape).deleteAttribute('uv')));
  merged.computeVertexNormals();
  return merged;
}

const box = (width: number, height: number, depth: number, x: number, y: number, z: number): BufferGeometry =>
  new BoxGeometry(width, height, depth).translate(x, y, z);
const drum = (top: number, bottom: number, from: number, to: number, sides = 8): BufferGeometry =>
  new CylinderGeometry(top, bottom, to - from, sides).rotateY(Math.PI / sides).translate(0, (from + to) / 2, 0);
const fourTimes = (...shapes: BufferGeometry[]): BufferGeometry[] =>
  [0, 1, 2, 3].flatMap((turn) => shapes.map((shape) => shape.clone().rotateZ(((turn + 0.3) * Math.PI) / 2)));

/** Green on top and brown below, in vertex colours. */
function island(): BufferGeometry {
  const bush = (radius: number, x: number, z: number): BufferGeometry =>
    new IcosahedronGeometry(radius, 0).translate(x, radius * 0.6, z);
  const geometry = faceted(drum(34, 42, -4, 0, 11), drum(42, 34, -13, -4, 11), bush(6, 25, 10), bush(4, 21, 19), bush(5, -26, 9));
  const { position } = geometry.attributes;
  const colours = Array.from({ length: position.count }, (_, vertex) => {
    const height = position.getY(vertex);
    return height < -5
      ? [0.45, 0.32, 0.22]
      : height < -1
        ? [0.36, 0.58, 0.26]
        : height < 0.1
          ? [0.5, 0.74, 0.32]
          : [0.27, 0.56, 0.3];
  });
  return geometry.setAttribute('color', new BufferAttribute(Float32Array.from(colours.flat()), 3));
}

const SECONDS = 6;
const TICKS_PER_SECOND = 4800;

function turning(frame: number, axis: Vector, angleAt: (share: number) => number): Track {
  const times = Float64Array.from({ length: 37 }, (_, key) => (key / 36) * SECONDS * TICKS_PER_SECOND);
  const values = Array.from(times, (_, key) =>
    new Quaternion().setFromAxisAngle(new Vector3(...axis), angleAt(key / 36)).toArray(),
  );
  return { frame, frameName: '', rotation: { times, values: Float64Array.from(values.flat()) } };
}

export function windmillModel(): Model {
  const nextId = idSource();
  const materials: Material[] = [];
  const meshes: Mesh[] = [];
  const frames: Frame[] = [];
  const paint = (name: string, ...diffuse: Vector): number =>
    materials[materials.push({ ...DEFAULT_MATERIAL, id: nextId(), name, diffuse }) - 1].id;
  const add = (name: string, parent: number | null, at: Vector, parts: readonly [number, BufferGeometry][]): number => {
    const mesh = meshFrom(
      nextId(),
      '',
      parts.map(([, geometry]) => geometry),
      parts.map(([material]) => material),
    );
    meshes.push(mesh);
    return frames[frames.push({ id: nextId(), name, parent, matrix: translation(at), meshes: [mesh.id] }) - 1].id;
  };

  const ground = add('Island', null, [0, 0, 0], [[paint('Grass', 0.5, 0.74, 0.32), island()]]);
  const tower = add(
    'Tower',
    ground,
    [0, 0, 0],
    [
      [paint('Plaster', 0.96, 0.92, 0.83), faceted(drum(12, 18, 8, 56))],
      [paint('Stone', 0.56, 0.57, 0.6), faceted(drum(19, 20, 0, 8), box(12, 2, 6, 0, 1, 21))],
      [
        paint('Door', 0.2, 0.42, 0.56),
        faceted(box(8, 15, 4, 0, 9.5, 17), box(5, 7, 3, 0, 33, 12.8), box(3, 7, 5, 13.2, 30, 0), box(3, 7, 5, -13.2, 30, 0)),
      ],
    ],
  );
  const cap = add(
    'Cap',
    tower,
    [0, 56, 0],
    [
      [
        paint('Roof', 0.78, 0.28, 0.22),
        faceted(drum(13.5, 15.5, -1, 7), new ConeGeometry(13.5, 15, 8).rotateY(Math.PI / 8).translate(0, 14.5, 0)),
      ],
    ],
  );
  const slats = [13, 20.5, 28, 35.5, 43].map((y) => box(11, 0.8, 0.8, 5, y, 0.4));
  const sails = add(
    'Sails',
    cap,
    [0, 4, 21],
    [
      [
        paint('Wood', 0.47, 0.31, 0.19),
        faceted(drum(2.6, 2.6, -9, 2.5).rotateX(Math.PI / 2), ...fourTimes(box(1.8, 44, 1.8, 0, 22, 0), ...slats)),
      ],
      [paint('Canvas', 0.99, 0.97, 0.92), faceted(...fourTimes(box(9.5, 30, 0.3, 5.4, 28, 0)))],
    ],
  );
  const tracks = [
    turning(sails, [0, 0, 1], (share) => share * 2 * Math.PI),
    turning(cap, [0, 1, 0], (share) => 0.22 * Math.sin(share * 2 * Math.PI)),
  ];
  return {
    ...EMPTY_MODEL,
    frames,
    meshes,
    materials,
    clips: [{ id: nextId(), name: 'Scene', ticksPerSecond: TICKS_PER_SECOND, tracks }],
  };
}
