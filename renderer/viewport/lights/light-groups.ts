import { Color, type IUniform } from 'three';
import type { Frame, Light } from '../../../shared/model/model';
import { useDocument } from '../../state/document';
import { drawingOf, useDrawing } from '../../state/drawing';
import { GROUPS, groupsInUse, lightSwitches, lightsIn, type UserLight } from '../../state/lights';
import { useOptions } from '../../state/options';
import { valuesOf } from '../../state/settings';
import { PlacedLight } from './placed-light';

/** Any WebGL 2 has uniforms for this many. Of a file's lights, the dimmest are left out. */
const MOST_LIGHTS = 24;

type LightFrame = Frame & { readonly light: Light };
type LightSource = { readonly user: UserLight } | { readonly frame: LightFrame } | 'camera';

export interface LightGroup {
  /** Those that are on. A group with no light at all has the camera's. */
  readonly sources: readonly LightSource[];
  readonly hasNearLights: boolean;
  readonly specular: boolean;
  /** Which of the group's parameters sets its ambient light. */
  readonly ambient: 'ambient' | 'fileAmbient';
  /** `Lighting` places the lights for each picture. */
  readonly uniforms: { readonly lights: IUniform<PlacedLight[]>; readonly ambientLight: IUniform<Color> };
}

const UNIFORMS = GROUPS.map(() => ({
  lights: { value: Array.from({ length: MOST_LIGHTS }, () => new PlacedLight()) },
  ambientLight: { value: new Color() },
}));

const brightness = ({ light }: LightFrame): number => light.intensity * Math.max(...light.colour);

function listGroups(): Map<number, LightGroup> {
  const { model } = useDocument.getState();
  const drawing = model && valuesOf(lightSwitches).fileLights ? drawingOf(model) : undefined;
  const frames = drawing && model ? model.frames.filter((frame): frame is LightFrame => !!frame.light?.intensity) : [];
  return new Map(
    groupsInUse().map((group) => {
      const users = lightsIn(group);
      const lit = users.filter((user) => valuesOf(user).on);
      const own = frames.filter(({ id }) => drawing?.part(id).group === group).sort((a, b) => brightness(b) - brightness(a));
      const sources = [...lit.map((user) => ({ user })), ...own.map((frame) => ({ frame }))].slice(0, MOST_LIGHTS);
      const values = valuesOf(GROUPS[group]);
      const ambient = own.length ? 'fileAmbient' : 'ambient';
      UNIFORMS[group].ambientLight.value.set(values.ambientColour).multiplyScalar(values[ambient]);
      const hasNearLights = [...lit.map(valuesOf), ...own.map(({ light }) => light)].some(({ kind }) => kind !== 'directional');
      return [
        group,
        {
          sources: users.length + own.length ? sources : ['camera'],
          hasNearLights,
          specular: values.specular,
          ambient,
          uniforms: UNIFORMS[group],
        },
      ];
    }),
  );
}

let known: { readonly inputs: readonly unknown[]; readonly groups: ReadonlyMap<number, LightGroup> } | undefined;

/** The groups in use, from the settings and the open model. */
export function lightGroups(): ReadonlyMap<number, LightGroup> {
  const inputs = [useOptions.getState().settings, useDrawing.getState(), useDocument.getState().model?.frames];
  if (!known?.inputs.every((input, at) => input === inputs[at])) known = { inputs, groups: listGroups() };
  return known.groups;
}
