import type { Look } from './look';

export const directional: Look = {
  id: 'directional',
  label: 'Directional',
  shade: 'return p.texel * lightColour * max(dot(p.normal, toLight), 0.0);',
};
