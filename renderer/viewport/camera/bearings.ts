// Directions in degrees. A bearing turns from +Z towards +X, and an elevation rises from the horizon.
import { MathUtils, Vector3 } from 'three';

export function directionAt(bearing: number, elevation: number): Vector3 {
  return new Vector3().setFromSphericalCoords(1, MathUtils.degToRad(90 - elevation), MathUtils.degToRad(bearing));
}

export function bearingsOf({ x, y, z }: Vector3): { bearing: number; elevation: number } {
  return { bearing: MathUtils.radToDeg(Math.atan2(x, z)), elevation: MathUtils.radToDeg(Math.atan2(y, Math.hypot(x, z))) };
}
