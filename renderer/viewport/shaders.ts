import type { Look } from './looks/look';

/** Texels in a row of the data textures that hold a skin. */
export const SKIN_TEXTURE_WIDTH = 1024;

/** A vertex names a run of weights in a texture, so it may have any number of them. */
export const VERTEX_SHADER = /* glsl */ `
  varying vec3 vNormal;
  varying vec3 vPosition;
  varying vec2 vUv;
  varying vec4 vColour;
  uniform mat3 uvMatrix;
  #ifdef VERTEX_COLOURS
    attribute vec4 colour;
  #endif
  #ifdef SKINNED
    attribute vec2 weightRun;
    uniform highp sampler2D weights;
    uniform highp sampler2D palette;
    vec4 fetch(highp sampler2D data, int at) {
      return texelFetch(data, ivec2(at % ${SKIN_TEXTURE_WIDTH}, at / ${SKIN_TEXTURE_WIDTH}), 0);
    }
  #endif

  void main() {
    vec4 local = vec4(position, 1.0);
    vec3 facing = normal;
    #ifdef SKINNED
      mat4 skin = mat4(0.0);
      for (int at = int(weightRun.x); at < int(weightRun.y); at++) {
        vec2 entry = fetch(weights, at).xy;
        int first = int(entry.x) * 4;
        skin += entry.y * mat4(fetch(palette, first), fetch(palette, first + 1), fetch(palette, first + 2), fetch(palette, first + 3));
      }
      local = vec4((skin * local).xyz, 1.0);
      facing = mat3(skin) * facing;
    #endif
    vec4 inView = modelViewMatrix * local;
    vPosition = inView.xyz;
    vNormal = normalize(normalMatrix * facing);
    vUv = (uvMatrix * vec3(uv, 1.0)).xy;
    #ifdef VERTEX_COLOURS
      vColour = clamp(colour, 0.0, 1.0);
    #else
      vColour = vec4(1.0);
    #endif
    gl_Position = projectionMatrix * inView;
    gl_PointSize = 5.0;
  }`;

export const FLAT_FRAGMENT_SHADER = /* glsl */ `
  uniform vec4 flatColour;
  void main() {
    gl_FragColor = flatColour;
  }`;

/** The light follows the camera, from above its left shoulder, so that no side of a model is dark. */
export function fragmentShader(look: Look): string {
  return /* glsl */ `
    varying vec3 vNormal;
    varying vec3 vPosition;
    varying vec2 vUv;
    varying vec4 vColour;
    uniform vec3 diffuse, ambient, specular, emissive;
    uniform float alpha, power;
    // Only points whose alpha lies in this range are drawn.
    uniform vec2 alphaRange;
    uniform sampler2D map, sphereMap, opacityMap;

    const vec3 toLight = vec3(-0.36, 0.48, 0.8);
    const vec3 lightColour = vec3(1.0);
    const vec3 keyLight = 0.62 * lightColour;
    const vec3 ambientLight = vec3(0.44);

    // In view space. A vertex colour stands in for the diffuse and ambient ones.
    struct Point { vec3 normal, toEye, texel, colour, diffuse, ambient; };

    vec3 shade(Point p) {
      ${look.shade}
    }

    void main() {
      vec4 texel = vec4(1.0);
      #ifdef MAP
        texel = texture2D(map, vUv);
      #endif
      #ifdef OPACITY_CHANNEL
        texel.a = texture2D(opacityMap, vUv).OPACITY_CHANNEL;
      #endif
      float opacity = alpha * texel.a * vColour.a;
      #ifdef ALPHA_TEST
        if (opacity < alphaRange.x || opacity >= alphaRange.y) discard;
      #endif

      Point p;
      p.normal = normalize(vNormal);
      #ifdef DOUBLE_SIDED
        if (gl_FrontFacing == MIRRORED) p.normal = -p.normal;
      #endif
      p.toEye = isOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(-vPosition);
      p.texel = texel.rgb;
      p.colour = vColour.rgb;
      #ifdef VERTEX_COLOURS
        p.diffuse = p.ambient = vColour.rgb;
      #else
        p.diffuse = diffuse;
        p.ambient = ambient;
      #endif
      vec3 colour = shade(p);
      #ifdef SPHERE_OPERATOR
        colour = colour SPHERE_OPERATOR texture2D(sphereMap, p.normal.xy * vec2(0.5, -0.5) + 0.5).rgb;
      #endif
      #ifdef OPAQUE
        opacity = 1.0;
      #endif
      gl_FragColor = vec4(colour, opacity);
    }`;
}
