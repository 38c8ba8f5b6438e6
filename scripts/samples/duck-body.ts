// The duck faces +Z and stands on the origin. Every part is a sphere, pulled into shape.
import { type BufferGeometry, Euler, MathUtils, SphereGeometry, Vector3 } from 'three';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { atlasUv, type Region } from './duck-texture';

export interface Part {
  readonly geometry: BufferGeometry;
  /** The bones that move a point, with their weights. */
  weights(point: Vector3): Readonly<Record<string, number>>;
}

const { smoothstep } = MathUtils;

/** The sphere's poles lie along Z, front first, and the middle of its texture is on top. */
function blob(region: Region, rings: number, shape: (point: Vector3) => Vector3): BufferGeometry {
  const geometry = new SphereGeometry(1, Math.round(rings * 1.3), rings, -Math.PI / 2).rotateX(Math.PI / 2).rotateZ(Math.PI);
  const { position, uv, normal } = geometry.attributes;
  for (let vertex = 0; vertex < position.count; vertex++) {
    position.setXYZ(vertex, ...shape(new Vector3().fromBufferAttribute(position, vertex)).toArray());
    uv.setXY(vertex, ...atlasUv(region, MathUtils.clamp(uv.getX(vertex), 0, 1), 1 - uv.getY(vertex)));
  }
  // Normals come from a welded copy, so that the texture's seam does not show in the light.
  const welded = mergeVertices(geometry.clone().deleteAttribute('uv').deleteAttribute('normal'), 1e-5);
  welded.computeVertexNormals();
  for (const [corner, vertex] of (geometry.index?.array ?? []).entries()) {
    normal.setXYZ(
      vertex,
      ...new Vector3().fromBufferAttribute(welded.attributes.normal, welded.index?.getX(corner) ?? 0).toArray(),
    );
  }
  return geometry;
}

const placed = (point: Vector3, size: readonly number[], turn: readonly number[], place: readonly number[]): Vector3 =>
  point
    .multiply(new Vector3(...size))
    .applyEuler(new Euler(turn[0], turn[1], turn[2], 'YXZ'))
    .add(new Vector3(...place));
const rigid = (bone: string, geometry: BufferGeometry): Part => ({ geometry, weights: () => ({ [bone]: 1 }) });
const between = (from: string, to: string, share: number): Record<string, number> => ({ [from]: 1 - share, [to]: share });
/** Stands a blob on end, with the middle of its texture to the front. */
const upright = ({ x, y, z }: Vector3): Vector3 => new Vector3(-x, z, y);

function bodyShape({ x, y, z }: Vector3): Vector3 {
  const tail = smoothstep(-z, 0.1, 1.25);
  return new Vector3(
    x * 0.44 * (1 - 0.42 * tail),
    0.62 + y * 0.39 * (1 - 0.5 * tail) + 0.4 * tail ** 2,
    z * (0.54 + 0.2 * tail) - 0.02,
  );
}

function billShape(point: Vector3, width: number, height: number, place: readonly number[]): Vector3 {
  const forward = (point.z + 1) / 2;
  point.set(
    point.x * (0.85 + 0.35 * forward),
    point.y * (1.45 - 0.95 * forward) + 0.55 * forward ** 2 - 0.5 * point.x ** 2,
    point.z,
  );
  return placed(point, [width, height, 0.2], [0.16, 0, 0], place);
}

function footShape({ x, y, z }: Vector3): Vector3 {
  const toes = z > 0 ? 1 + 0.13 * Math.cos(Math.atan2(x, z) * 7.5) * z : 1;
  return new Vector3(x * (0.62 + 0.5 * z) * toes, y * (1 - 0.45 * z), z * toes);
}

function sideParts(side: 1 | -1): Part[] {
  const suffix = side > 0 ? 'L' : 'R';
  const wing = (point: Vector3): Vector3 => {
    const tip = smoothstep(-point.z, -0.3, 1.2);
    point.set(
      point.x - side * 1.1 * point.y ** 2 - side * 1.3 * point.z ** 2,
      point.y * (1 - 0.45 * tip) + 0.4 * tip ** 2,
      point.z,
    );
    return placed(point, [0.062, 0.21, 0.35], [0.1, side * 0.1, side * 0.2], [side * 0.425, 0.69, -0.06]);
  };
  return [
    rigid(
      'Head',
      blob('eye', 10, (point) => placed(point, [0.05, 0.064, 0.03], [-0.2, side * 0.56, 0], [side * 0.172, 1.325, 0.535])),
    ),
    rigid(`Wing${suffix}`, blob('wing', 16, wing)),
    {
      geometry: blob('leg', 8, (point) =>
        placed(upright(point).setY(Math.cbrt(point.z)), [0.042, 0.17, 0.042], [0, 0, 0], [side * 0.18, 0.19, 0.02]),
      ),
      weights: ({ y }) => between(`Foot${suffix}`, `Leg${suffix}`, smoothstep(y, 0.02, 0.1)),
    },
    rigid(
      `Foot${suffix}`,
      blob('leg', 18, (point) => placed(footShape(point), [0.19, 0.03, 0.18], [0, side * 0.22, 0], [side * 0.2, 0.032, 0.12])),
    ),
  ];
}

export function duckParts(): Part[] {
  const tuft = (lean: number, length: number): Part =>
    rigid(
      'Head',
      blob('wing', 7, (point) =>
        placed(
          upright(point).add(new Vector3(0, 0.8, -1.3 * (point.z + 0.6) ** 2)),
          [0.024, length, 0.026],
          [0, 0, lean],
          [0, 1.53, 0.3],
        ),
      ),
    );
  return [
    { geometry: blob('body', 28, bodyShape), weights: ({ z }) => between('Body', 'Tail', smoothstep(-z, 0.3, 0.65)) },
    {
      geometry: blob('head', 26, (point) => {
        const { x, y, z } = upright(point);
        // The lower part draws out into a neck.
        const neck = smoothstep(-y, 0.62, 1);
        const girth = 1 + 0.07 * (1 - smoothstep(y, -0.3, 0.5)) + 0.12 * neck;
        return new Vector3(x * 0.32 * girth, 1.26 + y * 0.3 - 0.2 * neck ** 2, 0.28 + z * 0.31 * girth - 0.06 * neck);
      }),
      weights: ({ y }) =>
        y < 0.98 ? between('Body', 'Neck', smoothstep(y, 0.8, 0.98)) : between('Neck', 'Head', smoothstep(y, 0.98, 1.1)),
    },
    rigid(
      'Head',
      blob('bill', 16, (point) => billShape(point, 0.15, 0.045, [0, 1.19, 0.62])),
    ),
    rigid(
      'Jaw',
      blob('leg', 12, (point) => billShape(point, 0.125, 0.03, [0, 1.148, 0.585])),
    ),
    tuft(0, 0.075),
    tuft(0.6, 0.055),
    tuft(-0.6, 0.055),
    ...sideParts(1),
    ...sideParts(-1),
  ];
}
