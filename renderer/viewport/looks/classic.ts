import type { Look } from './look';

/** Direct3D's fixed-function pipeline. */
export const classic: Look = {
  id: 'classic',
  label: 'Classic',
  shade: /* glsl */ `
    float facing = max(dot(p.normal, toLight), 0.0);
    vec3 lit = emissive + ambientLight * p.ambient + keyLight * facing * p.diffuse;
    // Exporters leave the power at 0 where they mean no highlight.
    float highlight = power > 0.0 && facing > 0.0 ? pow(max(dot(p.normal, normalize(toLight + p.toEye)), 1e-4), power) : 0.0;
    return min(lit, 1.0) * p.texel + keyLight * specular * highlight;`,
};
