import type { Look } from './look';

export const unlit: Look = {
  id: 'unlit',
  label: 'Unlit',
  shade: 'return p.texel * diffuse;',
};
