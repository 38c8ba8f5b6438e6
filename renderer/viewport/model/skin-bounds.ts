import { Sphere } from 'three';
import { boundsOfPoints } from '../../../shared/model/posed';
import type { Influences } from '../../../shared/model/skin';

/**
 * A sphere around a skinned mesh in any pose, at a cost in joints and not in vertices. Each joint carries a box around
 * the vertices that it moves, and a blend of points in those boxes stays within the hull of their corners.
 */
export class SkinBounds {
  private readonly sphere = new Sphere();
  /** The joints that move anything, and for each its least and greatest X, Y and Z. */
  private readonly joints: number[];
  private readonly boxes: Float64Array;
  private readonly corners: Float64Array;

  constructor(positions: Float64Array, { starts, joints }: Influences, jointCount: number) {
    const boxes = new Float64Array(jointCount * 6).map((_, at) => (at % 6 < 3 ? Infinity : -Infinity));
    for (let vertex = 0; vertex * 3 < positions.length; vertex++) {
      for (let entry = starts[vertex]; entry < starts[vertex + 1]; entry++) {
        for (let axis = 0, at = joints[entry] * 6; axis < 3; axis++, at++) {
          const value = positions[vertex * 3 + axis];
          if (value < boxes[at]) boxes[at] = value;
          if (value > boxes[at + 3]) boxes[at + 3] = value;
        }
      }
    }
    this.boxes = boxes;
    this.joints = Array.from({ length: jointCount }, (_, joint) => joint).filter((joint) => boxes[joint * 6] < Infinity);
    this.corners = new Float64Array(this.joints.length * 24);
  }

  /** `matrices` has one for each joint. The same sphere is returned each time. */
  around(matrices: Float64Array): Sphere {
    const { boxes, corners, sphere } = this;
    let written = 0;
    for (const joint of this.joints) {
      for (let corner = 0; corner < 8; corner++) {
        const x = boxes[joint * 6 + (corner & 1) * 3];
        const y = boxes[joint * 6 + 1 + ((corner >> 1) & 1) * 3];
        const z = boxes[joint * 6 + 2 + (corner >> 2) * 3];
        for (let at = joint * 16; at < joint * 16 + 3; at++)
          corners[written++] = matrices[at] * x + matrices[at + 4] * y + matrices[at + 8] * z + matrices[at + 12];
      }
    }
    const { min, max } = boundsOfPoints([corners]) ?? { min: [0, 0, 0], max: [0, 0, 0] };
    const { x, y, z } = sphere.center.set(min[0] + max[0], min[1] + max[1], min[2] + max[2]).divideScalar(2);
    let most = 0;
    for (let at = 0; at < written; at += 3)
      most = Math.max(most, (corners[at] - x) ** 2 + (corners[at + 1] - y) ** 2 + (corners[at + 2] - z) ** 2);
    sphere.radius = Math.sqrt(most);
    return sphere;
  }
}
