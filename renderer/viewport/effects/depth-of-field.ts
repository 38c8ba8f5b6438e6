import { Matrix4 } from 'three';
import { msg } from '../../../shared/language/translate';
import { effect } from './effect';
import { focusDistanceOf, scaled, shortSideOf, spanAt } from './optics';

/** The widest blur spans this many pixels of the shrunk copy that it samples, so the taps leave no gaps. */
const SAMPLED_RADIUS = 5;

/** A thin lens's circle of confusion, from -1 in front to 1 behind. */
const SPREAD = /* glsl */ `
  float distanceAt(vec2 uv) {
    float stored = textureLod(depth, uv, 0.0).r;
    if (stored < 1.0) return distanceOf(stored);
    // The grid and the shadow on the floor write no depth, so empty pixels take the floor's.
    vec4 near = toWorld * vec4(uv * 2.0 - 1.0, -1.0, 1.0), far = toWorld * vec4(uv * 2.0 - 1.0, 1.0, 1.0);
    float above = near.y / near.w - floorHeight, below = floorHeight - far.y / far.w;
    return above * below > 0.0 ? mix(lens.x, lens.y, above / (above + below)) : lens.y;
  }
  void main() {
    float away = distanceAt(vUv);
    float gap = (away - focus) / span * (lens.z > 0.5 ? 1.0 : focus / away);
    float spread = sign(gap) * clamp((abs(gap) - range / 2.0) / 0.3, 0.0, 1.0);
    gl_FragColor = vec4((spread * 127.0 + 128.0) / 255.0);
  }`;

/** A neighbour counts where its own blur reaches this pixel, so what is near spills over what is sharp, and what is far does not. */
const GATHER = /* glsl */ `
  const int TAPS = 32;
  float spreadAt(vec2 uv) { return (textureLod(spreads, uv, 0.0).r * 255.0 - 128.0) / 127.0; }
  void main() {
    vec4 mean = textureLod(colour, vUv, 0.0);
    gl_FragColor = mean;
    // Much of most pictures has nothing within reach. A speck is too faint for the mipmap to tell of it.
    if (mean + textureLod(shrunk, vUv, 4.0) == vec4(0.0)) return;
    float own = spreadAt(vUv);
    vec2 reach = uvOffset(vec2(blur));
    vec2 way = vec2(1.0, 0.0);
    for (int at = 0; at < TAPS; at++) {
      float radius = sqrt((float(at) + 0.5) / float(TAPS));
      // The golden angle, as in overDisc, without a sine for each tap.
      way *= mat2(-0.7373688, 0.6754904, -0.6754904, -0.7373688);
      vec2 uv = vUv + way * radius * reach;
      float theirs = spreadAt(uv);
      float size = theirs > own ? min(abs(theirs), abs(own) * 2.0) : abs(theirs);
      float share = smoothstep(radius - 0.12, radius + 0.06, size);
      if (share > 0.0) mean = mix(mean, textureLod(shrunk, uv, 0.0), share / (float(at) + 2.0));
    }
    gl_FragColor = mean;
  }`;

export const depthOfField = effect({
  id: 'effect.depth-of-field',
  label: msg('Depth of field'),
  hint: msg('Blurs what is nearer or further than the focus.'),
  parameters: {
    blur: { kind: 'number', label: msg('Blur'), initial: 0.015, min: 0, max: 0.05, step: 0.001 },
    range: { kind: 'number', label: msg('Sharp depth'), initial: 0.15, min: 0, max: 2 },
    shift: { kind: 'number', label: msg('Focus shift'), initial: 0, min: -1, max: 1 },
    clicks: { kind: 'switch', label: msg('Click to focus instead of selecting'), initial: true },
  },
  reach: ({ blur }) => blur,
  draw(shot, { blur, range, shift }, { painter, below }) {
    const { camera } = shot;
    const { colour, depth } = below(shot);
    const chosen = focusDistanceOf(shot);
    const focus = Math.max(camera.near, chosen + shift * spanAt(shot, chosen));
    const toWorld = new Matrix4().multiplyMatrices(camera.matrixWorld, camera.projectionMatrixInverse);
    const lens = { focus, span: spanAt(shot, focus), range };
    const spreads = painter.paint(shot, { name: 'spreads' }, SPREAD, { depth, toWorld, floorHeight: shot.floor, ...lens });
    const size = scaled(shot, Math.min(1, SAMPLED_RADIUS / (blur * shortSideOf(shot))));
    const shrunk = painter.shrink(shot, { name: 'unfocused', ...size, mipmaps: true }, colour);
    return { depth, colour: painter.paint(shot, { name: 'focused' }, GATHER, { colour, shrunk, spreads, blur }) };
  },
});
