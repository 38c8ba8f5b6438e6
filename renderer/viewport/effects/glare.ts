import { Color, type Texture } from 'three';
import { msg } from '../../../shared/language/translate';
import { effect, type Kit, type Shot } from './effect';
import { overviewOf, scaled, scaleFor } from './optics';

/** The streaks are worked out at this short side, whatever the picture's. */
const WORKING_SIDE = 360;
/** Seven taps at each of these strides reach every pixel up to 63 away. */
const STRIDES = [1, 4, 16];

/** A highlight is bright for this picture. It counts for most where it outshines all around it, so a white wall only glows. */
const HIGHLIGHTS = /* glsl */ `
  // Of what is drawn there, so that an outline does not shine against the emptiness beyond it.
  float meanOf(vec2 uv, float level) {
    vec4 sum = textureLod(colour, uv, level);
    return luma(sum.rgb) / max(sum.a, 0.02);
  }
  float standsOut(float own, float radius, float level) {
    float around = 0.0;
    for (float turn = 0.0; turn < 8.0; turn++) {
      vec2 way = vec2(cos(turn * 0.7854), sin(turn * 0.7854));
      around = max(around, meanOf(vUv + uvOffset(way * radius), level));
    }
    return max(own - around, 0.0) / own;
  }
  void main() {
    vec3 own = textureLod(colour, vUv, 0.0).rgb;
    float least = threshold * min(1.0, 0.4 + 1.2 * meanOf(vec2(0.5), 20.0));
    float bright = smoothstep(least, least + 0.2, luma(own));
    gl_FragColor = vec4(0.0);
    if (bright <= 0.0) return;
    float spot = smoothstep(0.05, 0.35, standsOut(luma(own), 0.012, 0.5)) + 0.15 * smoothstep(0.02, 0.2, standsOut(luma(own), 0.035, 1.5));
    gl_FragColor.rgb = bright * min(0.01 + spot, 1.0) * own / brightest(own);
  }`;

/** Highlights in a crowd share their light, or a glittering surface would vanish under its own streaks. */
const THIN = /* glsl */ `
  void main() {
    float crowd = brightest(textureLod(colour, vUv, 4.5).rgb);
    gl_FragColor = textureLod(colour, vUv, 0.0) / (1.0 + 90.0 * crowd);
  }`;

const STRETCH = /* glsl */ `
  void main() {
    vec3 sum = vec3(0.0);
    float total = 0.0;
    for (float at = -3.0; at <= 3.0; at++) {
      float weight = exp(-abs(at) * fading);
      sum += weight * texture2D(colour, vUv + at * stride).rgb;
      total += weight;
    }
    // Between keeping a highlight's energy, which would be faint, and keeping its brightness, which would burn out.
    gl_FragColor = vec4(sum / pow(total, 0.52), 1.0);
  }`;

const ADD = /* glsl */ `
  void main() {
    vec3 streaks = texture2D(across, pictureUv()).rgb + texture2D(upright, pictureUv()).rgb;
    vec4 drawn = texture2D(colour, vUv);
    // Less is added to what is bright already, which would lose its detail.
    gl_FragColor = withLight(drawn, (1.0 - exp(-streaks * strength * 4.0)) * tint * (1.0 - 0.7 * drawn.rgb));
  }`;

function streaksOf(whole: Shot, drawn: Texture, threshold: number, length: number, { painter }: Kit): Texture[] {
  const size = scaled(whole, scaleFor(whole, WORKING_SIDE));
  const shrunk = painter.shrink(whole, { name: 'glare source', ...size, mipmaps: true }, drawn);
  const all = painter.paint(whole, { name: 'highlights', ...size, mipmaps: true }, HIGHLIGHTS, { colour: shrunk, threshold });
  const highlights = painter.paint(whole, { name: 'thinned', ...size }, THIN, { colour: all });
  const fading = 3 / (length * Math.min(size.width, size.height));
  return [
    [1 / size.width, 0],
    [0, 1 / size.height],
  ].map(([x, y], way) =>
    STRIDES.reduce(
      (colour, stride, pass) =>
        painter.paint(whole, { name: `streak ${way} ${pass % 2}`, ...size }, STRETCH, {
          colour,
          stride: [x * stride, y * stride],
          fading: fading * stride,
        }),
      highlights,
    ),
  );
}

export const glare = effect({
  id: 'effect.glare',
  label: msg('Glare'),
  hint: msg('Stretches highlights into crosses. Lower the threshold for more.'),
  parameters: {
    strength: { kind: 'number', label: msg('Strength'), initial: 1, min: 0, max: 4 },
    length: { kind: 'number', label: msg('Length'), initial: 0.16, min: 0.02, max: 0.25 },
    threshold: { kind: 'number', label: msg('Threshold'), initial: 0.75, min: 0, max: 1 },
    tint: { kind: 'colour', label: msg('Tint'), initial: '#ffffff' },
  },
  draw(shot, { strength, length, threshold, tint }, kit) {
    const whole = overviewOf(shot);
    const overview = kit.below(whole);
    const [across, upright] = streaksOf(whole, overview.colour, threshold, length, kit);
    const { colour, depth } = whole === shot ? overview : kit.below(shot);
    const inputs = { colour, across, upright, strength, tint: new Color(tint) };
    return { depth, colour: kit.painter.paint(shot, { name: 'glare' }, ADD, inputs) };
  },
});
