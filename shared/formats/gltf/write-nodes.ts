import type { Document, Node } from '@gltf-transform/core';
import { KHRLightsPunctual } from '@gltf-transform/extensions';
import { Quaternion } from 'three/src/math/Quaternion.js';
import { determinant, type Matrix } from '../../model/matrix';
import type { Camera, Light } from '../../model/model';
import { decompose } from '../../model/transform';
import { toLinear } from './colours';

/** The nodes that stand for one frame. All three are the same node unless the frame shears. */
export interface FrameNodes {
  /** Holds the position and rotation. */
  readonly outer: Node;
  /** Holds the scale, and the turn of its axes. */
  readonly scaled: Node;
  /** Turns those axes back, and holds the frame's content. */
  readonly inner: Node;
}

/**
 * A glTF node cannot shear, so a sheared matrix is split over two nodes. It takes three where
 * keys must set the rotation apart from the scale's axes.
 */
export function frameNodes(gltf: Document, name: string, matrix: Matrix, keys: 'none' | 'plain' | 'shearing'): FrameNodes {
  const { position, rotation, scale, scaleAxis } = decompose(matrix);
  const outer = gltf.createNode(name).setTranslation([...position]);
  const sheared = scaleAxis[3] !== 1;
  if (!sheared && keys !== 'shearing') {
    outer.setRotation([...rotation]).setScale([...scale]);
    return { outer, scaled: outer, inner: outer };
  }
  const axis = new Quaternion(...scaleAxis);
  const inner = gltf.createNode(`${name} shear`).setRotation(axis.clone().invert().toArray());
  if (keys === 'none') {
    outer.setRotation(new Quaternion(...rotation).multiply(axis).toArray()).setScale([...scale]);
    return { outer: outer.addChild(inner), scaled: outer, inner };
  }
  const scaled = gltf
    .createNode(`${name} scale`)
    .setRotation([...scaleAxis])
    .setScale([...scale])
    .addChild(inner);
  return { outer: outer.setRotation([...rotation]).addChild(scaled), scaled, inner };
}

export function isMirror(matrix: Matrix): boolean {
  return determinant(matrix) < 0;
}

/** Ours look along -Y, and glTF's along -Z. */
function aimedNode(gltf: Document, name: string): Node {
  return gltf.createNode(name).setRotation([-Math.SQRT1_2, 0, 0, Math.SQRT1_2]);
}

const ASPECT = 4 / 3;

export function cameraNode(gltf: Document, name: string, { fieldOfView, near, far }: Camera): Node {
  const zFar = Math.max(far, 1);
  const camera = gltf
    .createCamera(name)
    .setAspectRatio(ASPECT)
    .setYFov(Math.max(0.01, 2 * Math.atan(Math.tan(fieldOfView / 2) / ASPECT)))
    .setZNear(near > 0 && near < zFar ? near : zFar / 1e4)
    .setZFar(zFar);
  return aimedNode(gltf, `${name} camera`).setCamera(camera);
}

export function lightNode(gltf: Document, name: string, { kind, colour, intensity, hotspot, falloff }: Light): Node {
  const outer = Math.min(Math.PI / 2, Math.max(0.01, falloff / 2));
  const light = gltf
    .createExtension(KHRLightsPunctual)
    .createLight(name)
    .setType(kind)
    .setColor([toLinear(colour[0]), toLinear(colour[1]), toLinear(colour[2])])
    .setIntensity(Math.max(0, intensity))
    .setOuterConeAngle(outer)
    .setInnerConeAngle(Math.max(0, Math.min(outer * 0.99, hotspot / 2)));
  return aimedNode(gltf, `${name} light`).setExtension(KHRLightsPunctual.EXTENSION_NAME, light);
}
