/** What a scene may have or lack, for `@if`. */
export const FEATURE_DOCS = {
  INSTANCES: 'instances with trees of their own',
  BOXES: 'procedural primitives',
  NON_OPAQUE: 'geometry that is not opaque',
  MASKS: 'instance masks',
  NORMALS: 'vertex normals',
  COLORS: 'vertex colours',
  TEXTURES: 'textures',
  LIGHTS: 'lights',
} as const;

export const FEATURE_NAMES = Object.keys(FEATURE_DOCS) as (keyof typeof FEATURE_DOCS)[];
