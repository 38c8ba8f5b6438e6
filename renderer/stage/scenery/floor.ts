import { FloorSheet } from '../../viewport/gpu/floor-sheet';
import type { Part } from '../scene';

const TILES = /* glsl */ `
  vec4 tiles() {
    float strength = 1.0 - smoothstep(0.15, 1.0, length(vOnSheet));
    float tile = chequer(vPlace.xz, fwidth(vPlace.xz));
    if (strength <= 0.0) discard;
    return vec4(mix(vec3(0.47, 0.52, 0.6), vec3(0.64, 0.68, 0.75), tile), 0.42 * strength);
  }`;

/** A shadow or a glow. It lies over the tiles, yet under a rug or any ground that the model has. */
export function patchOnFloor(...shading: ConstructorParameters<typeof FloorSheet>): FloorSheet {
  const patch = new FloorSheet(...shading);
  patch.material.polygonOffset = true;
  return patch;
}

/** Tiles half a unit wide, which fade into the background. Moving it moves only the part that shows. */
export class Floor implements Part {
  readonly group = new FloorSheet({}, TILES, 'tiles()');

  constructor(radius: number) {
    this.group.scale.setScalar(radius);
    // A little lower, so that it does not fight with what lies on it.
    this.group.position.y = -0.003;
    this.group.renderOrder = -3;
    // A model's surfaces are pushed back for their wireframe, so the floor must be too.
    this.group.material.setValues({ depthWrite: true, polygonOffset: true });
  }

  dispose(): void {
    this.group.dispose();
  }
}
