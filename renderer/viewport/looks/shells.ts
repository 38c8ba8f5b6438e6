import { BufferAttribute, type BufferGeometry, Vector3 } from 'three';
import { firstEquals } from '../../../shared/model/vertices';
import type { Frame } from '../frame';
import { Pool } from '../pool';
import { PositionWatch } from '../surface-mesh';
import type { Pass, Subject } from './look';

const [here, next, last] = [new Vector3(), new Vector3(), new Vector3()];

/** Normals that agree wherever vertices meet, so that a shell pushed along them does not split at hard edges. */
export class Shell {
  private readonly watch = new PositionWatch();
  private firsts: Uint32Array = new Uint32Array();

  constructor(private readonly geometry: BufferGeometry) {}

  refresh(): void {
    const { geometry } = this;
    if (!this.watch.hasMoved(geometry)) return;
    const { position, normal } = geometry.attributes;
    if (!geometry.hasAttribute('shellNormal') || this.firsts.length !== position.count) {
      this.firsts = firstEquals(Float64Array.from(position.array), 3);
      geometry.setAttribute('shellNormal', new BufferAttribute(new Float32Array(position.count * 3), 3));
    }
    const { firsts } = this;
    const { shellNormal } = geometry.attributes;
    const sums = shellNormal.array.fill(0);
    const indices = geometry.index?.array;
    const vertexAt = (corner: number): number => indices?.[corner] ?? corner;
    for (let corner = 0; corner < (indices?.length ?? position.count); corner++) {
      const [vertex, first] = [vertexAt(corner), corner - (corner % 3)];
      here.fromBufferAttribute(position, vertex);
      next.fromBufferAttribute(position, vertexAt(first + ((corner + 1) % 3))).sub(here);
      last.fromBufferAttribute(position, vertexAt(first + ((corner + 2) % 3))).sub(here);
      // By angle, so that it does not matter how a face was cut into triangles.
      const angle = Math.atan2(here.crossVectors(next, last).length(), next.dot(last)) || 0;
      for (let axis = 0; axis < 3; axis++) sums[firsts[vertex] * 3 + axis] += normal.array[vertex * 3 + axis] * angle;
    }
    for (let vertex = 0; vertex < firsts.length; vertex++) {
      here.fromArray(sums, firsts[vertex] * 3);
      // The two sides of a sheet cancel out, and what rounding leaves points anywhere.
      here.setLength(here.lengthSq() < 1e-4 ? 0 : 1).toArray(sums, vertex * 3);
    }
    shellNormal.needsUpdate = true;
  }

  dispose(): void {
    // Only this frees a buffer. The others are sent again if the geometry is still drawn.
    this.geometry.dispose();
    this.geometry.deleteAttribute('shellNormal');
  }
}

/** Keeps a shell on whatever is outlined. */
export class Shells implements Pass {
  private readonly shells = new Pool<BufferGeometry, Shell>();

  update(_: Frame, { surfaces }: Subject): void {
    for (const { geometry } of surfaces) this.shells.get(geometry, () => new Shell(geometry)).refresh();
    this.shells.sweep();
  }

  dispose(): void {
    this.shells.dispose();
  }
}
