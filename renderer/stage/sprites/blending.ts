import { CustomBlending, DstColorFactor, type MaterialParameters, OneFactor, OneMinusSrcAlphaFactor, ZeroFactor } from 'three';

const PREMULTIPLIED = {
  transparent: true,
  depthWrite: false,
  blending: CustomBlending,
  blendSrc: OneFactor,
  blendDst: OneMinusSrcAlphaFactor,
  blendSrcAlpha: OneFactor,
  blendDstAlpha: OneMinusSrcAlphaFactor,
} as const;

/** For a shader that multiplies its colour by its alpha. */
export const BLENDINGS = {
  normal: PREMULTIPLIED,
  additive: { ...PREMULTIPLIED, blendDst: OneFactor },
  multiply: { ...PREMULTIPLIED, blendSrc: DstColorFactor, blendSrcAlpha: ZeroFactor, blendDstAlpha: OneFactor },
} as const satisfies Record<string, MaterialParameters>;
