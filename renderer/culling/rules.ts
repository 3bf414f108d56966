import type { Culling } from '../../engine/scene/document/schema/culling.ts';

/** In the order in which they run. A rule that drops things starts its reasons with `reason`. */
export const RULES: readonly { field: keyof Culling; title: string; summary: string; reason?: string }[] = [
  { field: 'materialTest', title: 'Material test', summary: "By a shader's passes and tags", reason: 'Material test' },
  { field: 'materialClasses', title: 'Material classes', summary: 'What counts as transparent or alpha-tested' },
  { field: 'subMeshFlags', title: 'Sub-mesh flags', summary: 'By material class', reason: 'Sub-mesh flags' },
  { field: 'instanceTests', title: 'Instance tests', summary: 'What passes none is dropped', reason: 'Instance tests' },
  { field: 'triangleCulling', title: 'Triangle culling', summary: 'For rays that cull faces' },
  { field: 'sphere', title: 'Sphere', summary: 'What lies outside is dropped', reason: 'Sphere culling' },
  { field: 'planes', title: 'Planes', summary: 'What lies behind one is dropped', reason: 'Plane culling' },
  {
    field: 'minSolidAngle',
    title: 'Solid angle',
    summary: 'What looks smaller is dropped',
    reason: 'Solid angle culling',
  },
];

export const rulesInUse = (culling: Culling = {}): string[] =>
  RULES.filter(({ field }) => culling[field] !== undefined).map(({ title }) => title);
