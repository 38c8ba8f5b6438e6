import type { Look } from './look';

export const directionalVertexColour: Look = {
  id: 'directional-vertex-colour',
  label: 'Directional × vertex colour',
  shade: 'return p.texel * p.colour * lightColour * max(dot(p.normal, toLight), 0.0);',
};
