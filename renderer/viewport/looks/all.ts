import { classic } from './classic';
import { directional } from './directional';
import { directionalVertexColour } from './directional-vertex-colour';
import type { Look } from './look';
import { unlit } from './unlit';
import { vertexColour } from './vertex-colour';

export const LOOKS: readonly Look[] = [classic, unlit, vertexColour, directional, directionalVertexColour];

export function lookById(id: string): Look {
  return LOOKS.find((look) => look.id === id) ?? classic;
}
