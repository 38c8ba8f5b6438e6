import { msg } from '../../../shared/language/translate';
import { effect } from './effect';

export const TRAIL_RATE = 60;

/** Rounds towards the new picture, or the last step of a trail would stay for ever. */
const OVERLAY = /* glsl */ `
  void main() {
    vec4 now = texture2D(colour, vUv);
    gl_FragColor = now + trunc((texture2D(last, vUv) - now) * kept * 255.0) / 255.0;
  }`;

export const motionBlur = effect({
  id: 'effect.motion-blur',
  label: msg('Motion blur'),
  hint: msg('Whatever moves leaves a trail.'),
  parameters: {
    /** The share of the last picture that is left after a sixtieth of a second. */
    trail: { kind: 'number', label: msg('Trail'), initial: 0.5, min: 0, max: 0.95, step: 0.01 },
  },
  lingers: ({ trail }) => Math.log(1 / 255) / Math.log(trail) / TRAIL_RATE,
  draw(shot, { trail }, { painter, below }) {
    const { colour, depth } = below(shot);
    // The first picture after a rest has no elapsed time, and counts as one step.
    const kept = trail ** (shot.elapsed * TRAIL_RATE || 1);
    return { depth, colour: painter.paintOnLast(shot, 'trail', OVERLAY, (last = colour) => ({ colour, last, kept })) };
  },
});
