/** How much of the main light something else has taken, from 0 to 1. */
export const SHADOW_GLSL = /* glsl */ `
  uniform highp sampler2DShadow shadowMap;
  uniform mat4 toShadowMap;
  uniform vec3 shadowColour, towardsShadowLight;
  // The blur is in widths of the map, and the lift in the world.
  uniform float shadowStrength, shadowBlur, shadowLift;
  // A surface that the light does not shade loses about the light's share beside the ambient.
  const float UNLIT_SHARE = 0.6;

  float shadowAt(vec3 place) {
    vec4 at = toShadowMap * vec4(place, 1.0);
    if (at.w <= 0.0 || at.xy != clamp(at.xy, 0.0, at.w)) return 0.0;
    // Beyond the far plane the shadow goes on.
    at.xyz = min(at.xyz / at.w, 0.99999);
    float lit = 0.0;
    for (int tap = 0; tap < 12; tap++) lit += textureLod(shadowMap, at.xyz + vec3(inDisc(tap, 12) * shadowBlur, 0.0), 0.0);
    return 1.0 - lit / 12.0;
  }`;

/** `LIGHTS` counts a group's lights, and `NEAR_LIGHTS` says that some are points or spots. */
export const LIGHT_GLSL = /* glsl */ `
  uniform vec3 ambientLight;
  #if LIGHTS > 0
    // The axis points back along the beam. A cone is the cosines of its outer and inner half angles.
    struct Light { vec3 colour, axis, place; vec2 cone; float inverseRange; bool isNear; };
    uniform Light lights[LIGHTS];
  #endif
  #ifdef SHADOW
    ${SHADOW_GLSL}
  #endif

  // Adds up the light at a point, and returns what a shadow that blocks none of it leaves of the colour.
  vec3 illuminate(inout Point p) {
    p.light = p.highlight = vec3(0.0);
    vec3 first = vec3(1.0), left = vec3(1.0);
    #ifdef SHADOW
      float shadow = shadowAt(p.place + p.normal * shadowLift);
      #ifdef SHADOW_BLOCKS
        first = mix(first, shadowColour, shadow * shadowStrength);
      #else
        // The side that faces away is in shadow too, and the map alone would give it a ragged edge.
        shadow = max(shadow, 1.0 - smoothstep(0.0, 0.25, dot(p.normal, towardsShadowLight)));
        left = mix(left, shadowColour, shadow * shadowStrength * UNLIT_SHARE);
      #endif
    #endif
    #if LIGHTS > 0
      for (int at = 0; at < LIGHTS; at++) {
        vec3 toLight = lights[at].axis, colour = lights[at].colour * (at == 0 ? first : vec3(1.0));
        #ifdef NEAR_LIGHTS
          if (lights[at].isNear) {
            vec3 apart = lights[at].place - p.place;
            float far = length(apart) * lights[at].inverseRange;
            toLight = normalize(apart);
            colour *= max(1.0 - far * far, 0.0) * smoothstep(lights[at].cone.x, lights[at].cone.y, dot(toLight, lights[at].axis));
          }
        #endif
        float facing = dot(p.normal, toLight);
        p.light += colour * max(facing, 0.0);
        #ifdef SPECULAR
          if (facing > 0.0) p.highlight += colour * pow(max(dot(p.normal, normalize(toLight + p.toEye)), 1e-4), power);
        #endif
      }
    #endif
    return left;
  }`;
