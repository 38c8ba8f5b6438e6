// glTF's colours are linear, and the document's are in gamma space.
import { LinearToSRGB, SRGBToLinear } from 'three/src/math/ColorManagement.js';

export const clampUnit = (value: number): number => Math.min(1, Math.max(0, value));

export function toLinear(value: number): number {
  return clampUnit(SRGBToLinear(clampUnit(value)));
}

/** Rounded, so that white comes out as 1 and not as 0.99999. */
export function toGamma(value: number): number {
  return Math.round(LinearToSRGB(clampUnit(value)) * 1e5) / 1e5;
}

/** The roughness whose highlight is as wide as that of a Blinn-Phong power. */
export function roughnessOf(power: number): number {
  return (2 / (Math.max(0, power) + 2)) ** 0.25;
}

export function powerOf(roughness: number): number {
  return Math.round(2 / Math.max(0.2, roughness) ** 4 - 2);
}
