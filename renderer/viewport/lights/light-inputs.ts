import type { IUniform } from 'three';
import { lightSwitches, MAIN_GROUP } from '../../state/lights';
import { valuesOf } from '../../state/settings';
import type { Look } from '../looks/look';
import { type LightGroup, lightGroups } from './light-groups';
import { SHADOW_UNIFORMS } from './projected-shadow';

interface LightInputs {
  /** Differs wherever the rest does. */
  readonly key: string;
  readonly defines: Readonly<Record<string, number | boolean>>;
  readonly uniforms: Readonly<Record<string, IUniform>>;
}

/** What a material needs of its light group and of the shadow. Whatever is off is left out of its shader. */
export function lightInputsOf({ kind }: Look, group: number, isShiny: boolean): LightInputs {
  const groups = lightGroups();
  const { sources, hasNearLights, specular, uniforms } = groups.get(group) as LightGroup;
  const isLit = kind === 'lit';
  const defines = {
    LIGHTS: isLit ? sources.length : 0,
    NEAR_LIGHTS: isLit && hasNearLights,
    SPECULAR: isLit && isShiny && specular,
    SHADOW: kind !== 'bare' && valuesOf(lightSwitches).projected && !!groups.get(MAIN_GROUP)?.sources.length,
    SHADOW_BLOCKS: isLit && group === MAIN_GROUP,
  };
  return { key: [group, ...Object.values(defines)].join(), defines, uniforms: { ...uniforms, ...SHADOW_UNIFORMS } };
}
