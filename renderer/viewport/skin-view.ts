import { BufferAttribute, DataTexture, FloatType, RGBAFormat, RGFormat } from 'three';
import type { Poser } from '../../shared/animation/poser';
import type { Instance } from '../../shared/model/hierarchy';
import { influencesOf, type Joint, jointsOf } from '../../shared/model/skin';
import type { Surface } from '../../shared/model/surface';
import type { SkinUniforms } from './materials';
import { SKIN_TEXTURE_WIDTH } from './shaders';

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

  constructor({ mesh, frame }: Instance, { sourceVertices }: Surface) {
    const { starts, joints, weights } = influencesOf(mesh);
    const entries = dataTexture(joints.length, 2);
    for (let at = 0; at < joints.length; at++) {
      entries.data[at * 2] = joints[at];
      entries.data[at * 2 + 1] = weights[at];
    }
    this.weightRuns = new BufferAttribute(
      new Float32Array(sourceVertices.length * 2).map((_, at) => starts[sourceVertices[at >> 1] + (at & 1)]),
      2,
    );
    this.joints = jointsOf(mesh, frame).map((joint) => ({ frame: joint.frame, offset: Float64Array.from(joint.offset) }));
    this.matrices = new Float64Array(this.joints.length * 16);
    this.palette = dataTexture(this.joints.length * 4, 4);
    this.uniforms = { weights: { value: entries.texture }, palette: { value: this.palette.texture } };
  }

  pose(poser: Poser): void {
    const { joints, matrices } = this;
    for (let at = 0; at < joints.length; at++) poser.placeInto(matrices, at * 16, joints[at].frame, joints[at].offset);
    this.palette.data.set(matrices);
    this.palette.texture.needsUpdate = true;
  }

  dispose(): void {
    this.uniforms.weights.value.dispose();
    this.palette.texture.dispose();
  }
}
