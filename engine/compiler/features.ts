/** What a scene may have or lack, for `@if`. */
export const FEATURE_NAMES = [
  'INSTANCES',
  'BOXES',
  'NON_OPAQUE',
  'MASKS',
  'NORMALS',
  'COLORS',
  'TEXTURES',
  'LIGHTS',
] as const;
