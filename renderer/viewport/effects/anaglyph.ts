import { PerspectiveCamera } from 'three';
import { msg } from '../../../shared/language/translate';
import { backdropOf } from '../backdrop';
import { COPY } from '../gpu/painter';
import { effect, type Shot } from './effect';
import { focusDistanceOf } from './optics';

/** One alpha cannot serve two eyes, so the background is painted in wherever either sees something. */
const COMBINE = /* glsl */ `
  vec3 seen(vec4 eye, float alpha) {
    vec3 colour = mix(vec3(luma(eye.rgb)), eye.rgb, saturation);
    return colour + (alpha - eye.a) * mix(bottom, top, pictureUv().y);
  }
  void main() {
    vec4 left = texture2D(leftEye, vUv), right = texture2D(rightEye, vUv);
    float alpha = max(left.a, right.a);
    gl_FragColor = vec4(seen(left, alpha).r, seen(right, alpha).gb, alpha);
  }`;

/** `aside` is the eye's step to the right, as a share of the distance to the focus. */
function eyeOf(shot: Shot, aside: number, isCrossed: boolean): Shot {
  const camera = shot.camera.clone();
  const focus = focusDistanceOf(shot);
  if (camera instanceof PerspectiveCamera) {
    camera.translateX(aside * focus);
    // Shifting the film crosses the axes without the vertical error that turning the eyes in would give.
    if (isCrossed) camera.filmOffset = -aside * camera.getFilmWidth();
  } else {
    // Parallel orthographic eyes would see no depth, so these always turn about the focus.
    camera.translateZ(-focus).rotateY(Math.atan(aside)).translateZ(focus);
  }
  camera.updateProjectionMatrix();
  camera.updateMatrixWorld();
  return { ...shot, camera };
}

export const anaglyph = effect({
  id: 'effect.anaglyph',
  label: msg('Anaglyph'),
  hint: msg('For glasses with red on the left and cyan on the right.'),
  parameters: {
    axes: {
      kind: 'choice',
      label: msg('Eye axes'),
      initial: 'crossed',
      options: { crossed: msg('Crossed on the focus'), parallel: msg('Parallel') },
    },
    distance: { kind: 'number', label: msg('Eye distance'), initial: 0.05, min: 0, max: 0.2 },
    saturation: { kind: 'number', label: msg('Saturation'), initial: 1, min: 0, max: 1 },
  },
  draw(shot, { axes, distance, saturation }, { painter, below }) {
    const [left, right] = [-0.5, 0.5].map((side) => eyeOf(shot, side * distance, axes === 'crossed'));
    const leftEye = painter.paint(shot, { name: 'left eye' }, COPY, { colour: below(left).colour });
    const { colour: rightEye, depth } = below(right);
    const [top, bottom] = backdropOf(shot.renderer.domElement);
    return { depth, colour: painter.paint(shot, { name: 'anaglyph' }, COMBINE, { leftEye, rightEye, top, bottom, saturation }) };
  },
});
