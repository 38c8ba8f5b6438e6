import { BufferAttribute, DataTexture, FloatType, RGBAFormat, RGFormat, type Sphere } from 'three';
import type { Poser } from '../../../shared/animation/poser';
import type { Instance } from '../../../shared/model/hierarchy';
import { influencesOf, type Joint, jointsOf } from '../../../shared/model/skin';
import type { Surface } from '../../../shared/model/surface';
import type { SkinUniforms } from './materials';
import { SKIN_TEXTURE_WIDTH } from './shaders';
import { SkinBounds } from './skin-bounds';

function dataTexture(texels: number, channels: 2 | 4): { texture: DataTexture; data: Float32Array } {
  const height = Math.max(1, Math.ceil(texels / SKIN_TEXTURE_WIDTH));
  const data = new Float32Array(SKIN_TEXTURE_WIDTH * height * channels);
  const texture = new DataTexture(data, SKIN_TEXTURE_WIDTH, height, channels === 2 ? RGFormat : RGBAFormat, FloatType);
  texture.needsUpdate = true;
  return { texture, data };
}

/** A mesh's skin on the GPU. */
export class SkinView {
  readonly uniforms: SkinUniforms;
  readonly weightRuns: BufferAttribute;
  private readonly joints: { readonly frame: Joint['frame']; readonly offset: Float64Array }[];
  private readonly matrices: Float64Array;
  private readonly palette: ReturnType<typeof dataTexture>;
  private readonly bounds: SkinBounds;
  private posedSphere: Sphere | undefined;

  constructor({ mesh, frame }: Instance, { sourceVertices }: Surface) {
    const influences = influencesOf(mesh);
    const { starts, joints, weights } = influences;
    this.joints = jointsOf(mesh, frame).map((joint) => ({ frame: joint.frame, offset: Float64Array.from(joint.offset) }));
    // The texture starts with each joint's frame, and goes on with the joint and the weight of each influence.
    const first = this.joints.length;
    const entries = dataTexture(first + joints.length, 2);
    for (const [at, joint] of this.joints.entries()) entries.data[at * 2] = joint.frame ?? 0;
    for (let at = 0; at < joints.length; at++) {
      entries.data[(first + at) * 2] = joints[at];
      entries.data[(first + at) * 2 + 1] = weights[at];
    }
    this.weightRuns = new BufferAttribute(
      new Float32Array(sourceVertices.length * 2).map((_, at) => first + starts[sourceVertices[at >> 1] + (at & 1)]),
      2,
    );
    this.bounds = new SkinBounds(mesh.positions, influences, this.joints.length);
    this.matrices = new Float64Array(this.joints.length * 16);
    this.palette = dataTexture(this.joints.length * 4, 4);
    this.uniforms = { weights: { value: entries.texture }, palette: { value: this.palette.texture } };
  }

  pose(poser: Poser): void {
    const { joints, matrices } = this;
    for (let at = 0; at < joints.length; at++) poser.placeInto(matrices, at * 16, joints[at].frame, joints[at].offset);
    this.palette.data.set(matrices);
    this.palette.texture.needsUpdate = true;
    this.posedSphere = undefined;
  }

  /** Around the mesh as it is posed. */
  readonly sphere = (): Sphere => {
    this.posedSphere ??= this.bounds.around(this.matrices);
    return this.posedSphere;
  };

  dispose(): void {
    this.uniforms.weights.value.dispose();
    this.palette.texture.dispose();
  }
}
