import type { Look } from './look';

export const vertexColour: Look = {
  id: 'vertex-colour',
  label: 'Vertex colour',
  shade: 'return p.texel * p.colour;',
};
