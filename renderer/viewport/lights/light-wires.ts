import { Quaternion, Vector3 } from 'three';
import type { PlacedLight } from './placed-light';

/** It shows on both themes. */
export const WIRE_COLOUR = '#e69a1f';
const RING_STEPS = 32;
const Z = new Vector3(0, 0, 1);

/** Pairs of points that draw a light: parallel rays, a star, or a cone that ends at its aim. `radius` is the model's. */
export function wiresOf({ kind, place, aim, axis, cone }: PlacedLight, radius: number): Vector3[] {
  const turn = new Quaternion().setFromUnitVectors(Z, axis);
  const ringPoint = (share: number, width: number, along: number): Vector3 =>
    new Vector3(Math.cos(share * Math.PI * 2) * width, Math.sin(share * Math.PI * 2) * width, -along)
      .applyQuaternion(turn)
      .add(place);
  const around = (count: number, pair: (share: number) => Vector3[]): Vector3[] =>
    Array.from({ length: count }, (_, at) => pair(at / count)).flat();
  const ring = (width: number, along: number): Vector3[] =>
    around(RING_STEPS, (share) => [ringPoint(share, width, along), ringPoint(share + 1 / RING_STEPS, width, along)]);
  const size = radius * 0.08;
  if (kind === 'directional')
    return [...ring(size, 0), ...around(6, (share) => [ringPoint(share, size, 0), ringPoint(share, size, size * 4)])];
  if (kind === 'point')
    return [-0.8, 0, 0.8].flatMap((rise) =>
      around(rise ? 3 : 8, (share) =>
        [0.7, 1.4].map((far) => ringPoint(share, size * far * Math.sqrt(1 - rise * rise), size * far * rise)),
      ),
    );
  const side = place.distanceTo(aim) * 0.45;
  const [width, along] = [side * Math.sqrt(1 - cone.x ** 2), side * cone.x];
  return [place, aim, ...ring(width, along), ...around(4, (share) => [place, ringPoint(share, width, along)])];
}
