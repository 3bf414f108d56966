import type { StageKind } from '../tree.ts';

export interface NewStage {
  kind: StageKind;
  name: string;
  /** One of the outline's structs, or a new one with its members in WGSL. */
  payload?: { name: string; key: string } | { name: string; fields: string };
}

export const takesPayload = (kind: StageKind): boolean => kind !== 'ray_generation' && kind !== 'intersection';

const BODIES: Readonly<Record<StageKind, string[]>> = {
  ray_generation: [
    '// Runs once for each sample, and returns its colour.',
    'let ray = cameraRay(vec2f(0.5));',
    'return vec4f(abs(normalize(ray.direction)), 1);',
  ],
  intersection: [
    '// A sphere of radius 1 around the origin of the object.',
    'let origin = objectRayOrigin();',
    'let direction = objectRayDirection();',
    'let a = dot(direction, direction);',
    'let b = dot(origin, direction);',
    'let discriminant = b * b - a * (dot(origin, origin) - 1);',
    'if discriminant >= 0 { _ = reportHit((-b - sqrt(discriminant)) / a, 0, vec2f()); }',
  ],
  any_hit: ['// Runs for each candidate that is not opaque. Call ignoreHit() to let the ray through.'],
  closest_hit: ['// Runs for the nearest hit.'],
  miss: ['// Runs when the ray meets nothing.'],
  callable: ['// Runs when callShader selects its record.'],
};

/** Every template compiles as it stands. */
export function stageTemplate({ kind, name, payload }: NewStage): { imports: string[]; text: string } {
  const variable = kind === 'callable' ? 'parameter' : 'payload';
  const given = takesPayload(kind) ? payload : undefined;
  const fields = given && 'fields' in given ? given.fields.trim().replace(/[,;]$/, '') : undefined;
  const struct = fields === undefined ? '' : `struct ${given?.name} { ${fields} }\n\n`;
  // A lone flag is there to say that the stage ran.
  const flag = kind === 'any_hit' ? undefined : fields?.match(/^(\w+)\s*:\s*bool$/)?.[1];
  const body = [...BODIES[kind], ...(flag ? [`${variable}.${flag} = true;`] : [])];
  const parameter = given ? `${variable}: ptr<function, ${given.name}>` : '';
  const isFirst = kind === 'ray_generation';
  return {
    imports: isFirst ? ['rayscope::camera::cameraRay'] : [],
    text: `${struct}@${kind}\nfn ${name}(${parameter})${isFirst ? ' -> vec4f' : ''} {\n  ${body.join('\n  ')}\n}\n`,
  };
}
