import { msg } from '../../../shared/language/translate';
import { look } from './look';

/** Direct3D's fixed-function pipeline. */
export const classic = look({
  id: 'classic',
  label: msg('Classic'),
  kind: 'lit',
  parameters: {},
  cameraLight: 0.62,
  shade: 'return min(emissive + ambientLight * p.ambient + p.light * p.diffuse, 1.0) * p.texel + specular * p.highlight;',
});
