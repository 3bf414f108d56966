import type { PipelineFacts } from '../compiler/compile.ts';
import { diagnosticAt } from '../compiler/diagnostic.ts';
import { wordCount } from '../compiler/words.ts';
import type { PreparedScene } from '../tracer/prepare-scene.ts';
import type { SourcePlace, StageEvent } from './capture.ts';

/** The order of `shaders/runtime/probe/events.wgsl`. */
export const COLUMNS = {
  place: ['calls', 'hits', 'misses'],
  stage: ['calls', 'ignored'],
  surface: ['boxes', 'triangles', 'anyHits', 'rays', 'depth'],
} as const;

const COUNTED_CALLS = ['traceRay', 'traceRayInline', 'callShader'];

export type Measure = (typeof COLUMNS.surface)[number];

/**
 * Triangle tests and any-hit calls count towards the object tested. A ray, its box tests and its depth count towards
 * the object that it ends on. Depth is the greatest, and the others are sums.
 */
export type Cost = Record<Measure, number>;

/** Exact totals over all the samples of a survey. */
export interface Counts {
  total: Cost;
  /** Those with any cost. */
  byObject: ({ instance: number; name: string } & Cost)[];
  byMaterial: ({ name: string } & Cost)[];
  /** Of the rays that hit nothing. */
  missed: Cost;
  /** For each traceRay, traceRayInline and callShader in the source. `payloadBytes` is the packed size of one. */
  byCall: { call: string; place: SourcePlace; calls: number; hits: number; misses: number; payloadBytes: number }[];
  byShader: { shader: string; kind: StageEvent['kind']; calls: number; ignored: number }[];
}

export const noCost = (): Cost => ({ boxes: 0, triangles: 0, anyHits: 0, rays: 0, depth: 0 });

export function addCost(sum: Cost, cost: Cost): void {
  for (const measure of COLUMNS.surface) {
    sum[measure] = measure === 'depth' ? Math.max(sum.depth, cost.depth) : sum[measure] + cost[measure];
  }
}

export function readCounts(
  counters: Float64Array,
  compiled: PipelineFacts,
  { scene, geometry }: PreparedScene,
): Counts {
  const row = <Name extends string>(names: readonly Name[], first: number, index: number): Record<Name, number> =>
    Object.fromEntries(names.map((name, i) => [name, counters[first + index * names.length + i]])) as Record<
      Name,
      number
    >;
  const stagesAt = COLUMNS.place.length * compiled.places.length;
  const surfacesAt = stagesAt + COLUMNS.stage.length * (1 + compiled.stages.length);

  // A call in a helper has a place for each time it was inlined.
  const calls = new Map<string, Counts['byCall'][number]>();
  for (const [i, { call, span, types }] of compiled.places.entries()) {
    if (!call || !COUNTED_CALLS.includes(call)) continue;
    const { file, line, column } = diagnosticAt(span, '');
    const payloadBytes = types ? 4 * wordCount(types[0]) : 0;
    const key = `${file}:${line}:${column}`;
    const sum = calls.get(key) ?? {
      call,
      place: { file, line, column } as SourcePlace,
      calls: 0,
      hits: 0,
      misses: 0,
      payloadBytes,
    };
    const counts = row(COLUMNS.place, 0, i);
    for (const name of COLUMNS.place) sum[name] += counts[name];
    calls.set(key, sum);
  }

  const missed = row(COLUMNS.surface, surfacesAt, 0);
  const total = { ...missed };
  const byObject: Counts['byObject'] = [];
  const byMaterial = new Map<number, Counts['byMaterial'][number]>();
  scene.instances.forEach(({ name, subMeshes }, instance) => {
    const own = { instance, name, ...noCost() };
    subMeshes.forEach(({ material }, i) => {
      const cost = row(COLUMNS.surface, surfacesAt, 1 + geometry.layout.placements[instance].firstSurface + i);
      if (cost.rays + cost.triangles + cost.anyHits === 0) return;
      const shared = byMaterial.get(material) ?? { name: scene.materials[material]?.name ?? '', ...noCost() };
      byMaterial.set(material, shared);
      for (const sum of [own, shared, total]) addCost(sum, cost);
    });
    if (own.rays + own.triangles + own.anyHits > 0) byObject.push(own);
  });

  const byShader = compiled.stages.map(({ id, name, kind }) => ({
    shader: name,
    kind: kind.replace('_', '-') as StageEvent['kind'],
    ...row(COLUMNS.stage, stagesAt, id),
  }));
  return { total, byObject, byMaterial: [...byMaterial.values()], missed, byCall: [...calls.values()], byShader };
}
