import { msg } from '../../../shared/language/translate';
import { effect } from './effect';

/** At strength 1, as a share of the picture's short side. */
const HAZE_SHIFT = 0.008;
const DROP_SHIFT = 0.04;

/** Integer hashing gives the same pattern on every GPU. */
const RANDOM = /* glsl */ `
  vec3 random(vec2 cell) {
    uvec2 whole = uvec2(ivec2(cell) + 4096);
    uint bits = whole.x * 747796405u + whole.y * 2891336453u;
    bits = (bits ^ (bits >> 15)) * 2246822519u;
    bits = (bits ^ (bits >> 13)) * 3266489917u;
    return vec3(uvec3(bits >> 22, bits >> 12, bits >> 2) & 1023u) / 1023.0;
  }`;

const HAZE = /* glsl */ `${RANDOM}
  vec2 noise(vec2 at) {
    vec2 cell = floor(at), blend = smoothstep(0.0, 1.0, at - cell);
    vec3 low = mix(random(cell), random(cell + vec2(1.0, 0.0)), blend.x);
    vec3 high = mix(random(cell + vec2(0.0, 1.0)), random(cell + 1.0), blend.x);
    return mix(low, high, blend.y).xy * 2.0 - 1.0;
  }
  void main() {
    vec2 place = placeOf(pictureUv());
    float mask = 1.0 - smoothstep(0.35, 1.0, length(place) / area);
    // Two sheets of warm air, which rise at different speeds.
    vec2 offset = 0.65 * noise(place * vec2(12.0, 26.0) - vec2(0.0, time * 4.0))
      + 0.35 * noise(place * vec2(27.0, 52.0) - vec2(time * 0.7, time * 11.0));
    gl_FragColor = texture2D(colour, vUv + uvOffset(offset * mask * strength * ${HAZE_SHIFT}));
  }`;

/** Each cell of three grids holds a drop, which lands, slides down and dries. It shows what is behind it upside down. */
const DROPS = /* glsl */ `${RANDOM}
  void addDrop(inout vec4 result, vec2 place, float cells) {
    vec2 at = place * cells + cells * 0.37, cell = floor(at);
    float age = time * 0.12 + random(cell + cells * 31.0).x;
    vec3 chance = random(cell + floor(age) * vec2(17.0, 29.0));
    age = fract(age);
    float radius = mix(0.1, 0.24, chance.z * chance.z) * smoothstep(0.0, 0.02, age) * (1.0 - smoothstep(0.8, 1.0, age));
    vec2 middle = vec2(mix(0.27, 0.73, chance.x), mix(0.48, 0.7, chance.y) - 0.2 * age * age);
    vec2 from = (at - cell - middle) / max(radius, 1e-4);
    from *= vec2(1.0 + 0.14 * clamp(from.y, -1.0, 1.0), 0.9);
    float away = length(from);
    float mask = 1.0 - smoothstep(0.6, 1.0, length(place + (cell + middle - at) / cells) / (area * 1.6));
    float cover = (1.0 - smoothstep(0.86, 1.0, away)) * mask * min(strength * 2.0, 1.0);
    if (cover <= 0.0) return;
    vec4 drop = textureLod(colour, vUv - uvOffset(from * strength * ${DROP_SHIFT} * radius * 20.0 / cells), 0.0);
    float rim = smoothstep(0.45, 1.0, away);
    drop = mix(drop, vec4(0.0, 0.0, 0.0, 1.0), rim * (0.2 + 0.16 * from.y));
    float glint = 0.75 * (1.0 - smoothstep(0.04, 0.24, distance(from, vec2(-0.32, 0.4))));
    drop = withLight(drop, vec3(0.9, 0.95, 1.0) * (0.03 + glint + 0.3 * rim * smoothstep(0.2, 1.0, -from.y)));
    result = mix(result, drop, cover);
  }
  void main() {
    vec2 place = placeOf(pictureUv());
    gl_FragColor = texture2D(colour, vUv);
    addDrop(gl_FragColor, place, 13.0);
    addDrop(gl_FragColor, place, 8.0);
    addDrop(gl_FragColor, place, 5.0);
  }`;

/** The pattern starts again after this many seconds, before a float grows too coarse for it. */
const PERIOD = 3600;

export const heatHaze = effect({
  id: 'effect.heat-haze',
  label: msg('Heat haze'),
  hint: msg('Bends the picture, as warm air or water on the lens does.'),
  parameters: {
    kind: {
      kind: 'choice',
      label: msg('Kind'),
      initial: 'haze',
      options: { haze: msg('Warm air'), drops: msg('Drops on the lens') },
    },
    strength: { kind: 'number', label: msg('Strength'), initial: 1, min: 0, max: 2 },
    area: { kind: 'number', label: msg('Area'), initial: 0.7, min: 0.1, max: 2 },
    speed: { kind: 'number', label: msg('Speed'), initial: 1, min: 0, max: 4 },
  },
  reach: ({ kind, strength }) => strength * (kind === 'haze' ? HAZE_SHIFT : DROP_SHIFT),
  lingers: ({ speed, strength }) => (speed && strength ? Infinity : 0),
  draw(shot, { kind, strength, area, speed }, { painter, below }) {
    const { colour, depth } = below(shot);
    const inputs = { colour, strength, area, time: (shot.seconds * speed) % PERIOD };
    return { depth, colour: painter.paint(shot, { name: 'haze' }, kind === 'haze' ? HAZE : DROPS, inputs) };
  },
});
