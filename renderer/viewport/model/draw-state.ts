// From a queue, an alpha test and a blend mode to the state of each pass.
import {
  CustomBlending,
  OneFactor,
  OneMinusSrcAlphaFactor,
  type ShaderMaterialParameters,
  SrcColorFactor,
  ZeroFactor,
} from 'three';
import type { AlphaKind } from '../../../shared/images/image';
import type { MaterialDrawing, PartDrawing } from '../../state/drawing';

const NEARLY_SOLID = 0.95;
const FAINTEST = 1 / 255;

const COMPARISONS: Readonly<Record<MaterialDrawing['alphaTest'], string | false>> = {
  automatic: false,
  always: false,
  greater: 'value > alphaReference',
  greaterEqual: 'value >= alphaReference',
  equal: 'value == alphaReference',
  notEqual: 'value != alphaReference',
  lessEqual: 'value <= alphaReference',
  less: 'value < alphaReference',
  never: 'false',
};

const ADDING = { blending: CustomBlending, blendSrc: OneFactor, blendDst: OneFactor };

/**
 * The canvas is premultiplied and clear. So added light brings as much alpha as it needs to show, and a multiplier
 * as much as it takes away, which darkens the page behind.
 */
const BLENDS: Readonly<Record<MaterialDrawing['blend'], { glsl: string; state?: ShaderMaterialParameters }>> = {
  normal: { glsl: 'vec4(colour, p.opacity)' },
  add: { glsl: 'vec4(colour, brightest(colour))', state: ADDING },
  addAlpha: { glsl: 'vec4(colour, brightest(colour)) * p.opacity', state: ADDING },
  multiply: {
    glsl: 'mix(vec4(1.0, 1.0, 1.0, 0.0), vec4(colour, 1.0 - luma(colour)), p.opacity)',
    state: {
      blending: CustomBlending,
      blendSrc: ZeroFactor,
      blendDst: SrcColorFactor,
      blendSrcAlpha: OneFactor,
      blendDstAlpha: OneMinusSrcAlphaFactor,
    },
  },
};

interface DrawState {
  readonly state: ShaderMaterialParameters;
  readonly defines: Readonly<Record<string, string | boolean>>;
  /** Only points whose alpha lies in this range are drawn. */
  readonly alphaRange: readonly [number, number];
  readonly blocksLight: boolean;
}

/** `alpha` is the material's own, and `kind` is that of its texture or vertex colours. Nothing where it has no part in the pass. */
export function drawStateOf(
  pass: 'solid' | 'translucent',
  queue: PartDrawing['queue'],
  { alphaTest, blend }: MaterialDrawing,
  alpha: number,
  kind: AlphaKind,
): DrawState | undefined {
  const isAutomatic = alphaTest === 'automatic';
  const isSolid = pass === 'solid';
  let range: [number, number] | undefined;
  if (queue === 'automatic' && blend === 'normal' && alpha >= 1) {
    // Solid parts go first and write depth, so that a texture with soft edges does not show through itself.
    const hasSoftParts = kind === 'blend' || (kind === 'mask' && !isAutomatic);
    if (!isSolid && !hasSoftParts) return undefined;
    if (kind !== 'opaque') range = isSolid ? [hasSoftParts ? NEARLY_SOLID : 0.5, 2] : [FAINTEST, NEARLY_SOLID];
  } else {
    if (isSolid !== (queue === 'opaque')) return undefined;
    if (isAutomatic && blend === 'normal' && kind !== 'opaque') range = [isSolid ? alpha / 2 : FAINTEST, 2];
  }
  return {
    state: { transparent: !isSolid, depthWrite: isSolid, depthTest: queue !== 'topmost', ...BLENDS[blend].state },
    defines: {
      SOLID: isSolid && blend === 'normal',
      BLENDED: BLENDS[blend].glsl,
      ALPHA_TEST: COMPARISONS[alphaTest],
      ALPHA_RANGE: !!range,
    },
    alphaRange: range ?? [0, 2],
    blocksLight: blend === 'normal',
  };
}

/** Topmost frames go after the translucent ones and the stage's water, and before the skeleton. `place` runs from 0 to 1 through the file. */
export function renderOrderOf(queue: PartDrawing['queue'], isSorted: boolean, place: number): number {
  return (queue === 'topmost' ? 1.5 : 0) + (isSorted ? 0 : place * 0.2);
}
