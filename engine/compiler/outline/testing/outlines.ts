import { readOutline } from '../read-outline.ts';

export const USE = { tableOffset: 0, geometryIndex: 0, mask: 0xff, opaque: true, procedural: false, instance: 'ball' };

/** `body` goes into ray generation, which has a `ray` and a `paint`. */
export const pipelineWith = (body, more = '') => `struct Paint { color: vec3f }
struct Shadow { isLit: bool }
@closest_hit fn shade(p: ptr<function, Paint>) {}
@miss fn sky(p: ptr<function, Paint>) {}
@miss fn lit(p: ptr<function, Shadow>) {}
${more}
@ray_generation
fn main() -> vec4f {
  let ray = Ray();
  var paint = Paint();
  ${body}
  return vec4f();
}
`;

/** `source` is the text of a.wgsl, or several files by path. */
export function inputsOf(source, options = {}) {
  const { hit = ['solid'], miss = ['sky', 'lit'], callable = [], uses = [USE], ...pipeline } = options;
  const records = (names) => names.map((shader) => ({ shader }));
  return {
    pipeline: {
      files: ['a.wgsl'],
      sources: typeof source === 'string' ? { 'a.wgsl': source } : source,
      rayTypes: ['camera'],
      hitGroups: { solid: { closestHit: 'shade' } },
      maxRecursionDepth: 1,
      maxCallableDepth: 1,
      sampleBudget: 1000,
      ...pipeline,
    },
    table: { hit: records(hit), miss: records(miss), callable: records(callable) },
    uses,
    features: {},
  };
}

export const outlineOf = (source, options) => readOutline(inputsOf(source, options));
