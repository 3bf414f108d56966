/** Stages that report all that a trace did, with their twins for the model in `contract-model.ts`. */
import { dot, MARGIN, subtract } from './brute-force.ts';
import { render } from './gpu.ts';
import { times } from './random-scenes.ts';
import { stageScene } from './scenes.ts';

/** An instance's id says what any-hit does with it. */
export const Verdict = { accept: 0, ignore: 1, end: 2, ignoreOdd: 3 };

const HIT_GROUPS = {
  full: { closestHit: 'closest', anyHit: 'decide' },
  closestOnly: { closestHit: 'closest' },
  anyOnly: { anyHit: 'decide' },
  empty: {},
  sphere: { closestHit: 'closest', anyHit: 'decide', intersection: 'sphere' },
};

/** The table has a run of records for each group, and null ones. Each record's data is its own index. */
const RUN = 128;
const RUNS = [...Object.keys(HIT_GROUPS), undefined];
export const offsetOf = (group) => RUN * RUNS.indexOf(group);

const FIELDS = [
  'stage',
  'record',
  'flags',
  'anyHitCalls',
  't',
  'u',
  'v',
  'kind',
  'instance',
  'id',
  'geometry',
  'primitive',
];

const STAGES = `
import rayscope::geometry::primitiveBox;
struct Call { site: u32, flags: u32, mask: u32, offset: u32, stride: u32, miss: u32, ray: Ray }
struct Report { ${FIELDS.map((name) => `${name}: f32`).join(', ')} }
@data var calls: array<Call>;
@record var index: f32;

fn ignores(id: u32, primitive: u32) -> bool { return id % 4 == 1 || (id % 4 == 3 && primitive % 2 == 1); }

@any_hit fn decide(report: ptr<function, Report>) {
  report.anyHitCalls += 1;
  if ignores(instanceId(), primitiveIndex()) { ignoreHit(); }
  if instanceId() % 4 == 2 { acceptHitAndEndSearch(); }
}

fn sphereRoots(box: rayscope::geometry::Box, origin: vec3f, direction: vec3f) -> vec2f {
  let radius = (box.high.x - box.low.x) / 2;
  let offset = origin - (box.low + box.high) / 2;
  let middle = -dot(offset, direction) / dot(direction, direction);
  let closest = offset + middle * direction;
  let squared = (radius * radius - dot(closest, closest)) / dot(direction, direction);
  if squared < 0 { return vec2f(-1); }
  return middle + vec2f(-1, 1) * sqrt(squared);
}

@intersection fn sphere() {
  let roots = sphereRoots(primitiveBox(instanceIndex(), geometryIndex(), primitiveIndex()), objectRayOrigin(), objectRayDirection());
  _ = reportHit(roots.y, 127, vec2f(7, 8));
  _ = reportHit(roots.x, 0, vec2f(5, 6));
}

@closest_hit fn closest(report: ptr<function, Report>, uv: vec2f) {
  *report = Report(1, index, f32(rayFlags()), report.anyHitCalls, rayTCurrent(), uv.x, uv.y, f32(hitKind()),
    f32(instanceIndex()), f32(instanceId()), f32(geometryIndex()), f32(primitiveIndex()));
}

@miss fn miss(report: ptr<function, Report>) {
  report.stage = 2;
  report.record = index;
  report.flags = f32(rayFlags());
  report.t = rayTCurrent();
}

fn queried(call: Call) -> Report {
  var q: RayQuery;
  traceRayInline(&q, call.flags, call.mask, call.ray);
  while proceed(&q) {
    let isBox = candidateType(&q) == CANDIDATE_PROCEDURAL_PRIMITIVE;
    let asks = !isBox || candidateProceduralPrimitiveNonOpaque(&q);
    if asks && ignores(candidateInstanceId(&q), candidatePrimitiveIndex(&q)) { continue; }
    if isBox {
      let box = primitiveBox(candidateInstanceIndex(&q), candidateGeometryIndex(&q), candidatePrimitiveIndex(&q));
      let roots = sphereRoots(box, candidateObjectRayOrigin(&q), candidateObjectRayDirection(&q));
      let t = select(roots.y, roots.x, roots.x >= call.ray.tMin);
      if t < call.ray.tMin || t > committedRayT(&q) { continue; }
      commitProceduralPrimitiveHit(&q, t);
    } else {
      commitNonOpaqueTriangleHit(&q);
    }
    if asks && candidateInstanceId(&q) % 4 == 2 { abort(&q); }
  }
  if committedStatus(&q) == COMMITTED_NOTHING { return Report(); }
  let uv = committedTriangleBarycentrics(&q);
  return Report(f32(committedStatus(&q)), f32(committedInstanceContributionToHitGroupIndex(&q)), 0, 0, committedRayT(&q),
    uv.x, uv.y, select(255, 254.0, committedTriangleFrontFace(&q)), f32(committedInstanceIndex(&q)),
    f32(committedInstanceId(&q)), f32(committedGeometryIndex(&q)), f32(committedPrimitiveIndex(&q)));
}`;

export const TWINS = {
  decide({ id, primitive }) {
    if (id % 4 === Verdict.ignore || (id % 4 === Verdict.ignoreOdd && primitive % 2)) return 'ignore';
    return id % 4 === Verdict.end ? 'end' : 'accept';
  },
  sphere: ({ boxes }, { origin, direction, tMin, tMax }) =>
    times(boxes.length / 6, (primitive) => {
      const box = boxes.subarray(6 * primitive);
      const offset = subtract(
        origin,
        times(3, (axis) => (box[axis] + box[3 + axis]) / 2),
      );
      const [a, b, c] = [
        dot(direction, direction),
        dot(offset, direction),
        dot(offset, offset) - ((box[3] - box[0]) / 2) ** 2,
      ];
      const half = Math.sqrt(b * b - a * c) / a;
      return [
        { t: -b / a - half, kind: 0, u: 5, v: 6 },
        { t: -b / a + half, kind: 127, u: 7, v: 8 },
      ].map((hit) => ({ ...hit, primitive, doubtful: Math.min(half / 100, hit.t - tMin, tMax - hit.t) < MARGIN }));
    }).flat(),
};

const argumentsOf = ({ flags, mask, offset, stride, miss }) => [flags, mask, offset, stride, miss].join(', ');

/** `form` is 'constant' (a traceRay for each distinct list of arguments), 'run-time' or 'query'. */
export function contractScene(instances, calls, form) {
  const sites =
    form === 'constant'
      ? [...new Set(calls.map(argumentsOf))]
      : ['call.flags, call.mask, call.offset, call.stride, call.miss'];
  const cases = sites.map((each, i) => `case ${i}${i ? '' : ', default'} { traceRay(${each}, call.ray, &report); }`);
  const source = `${STAGES}
    @ray_generation fn main() -> vec4f {
      let call = calls[dispatchRaysIndex().x];
      var report = Report();
      ${form === 'query' ? 'report = queried(call);' : `switch call.site { ${cases.join('\n')} }`}
      let all = array(${FIELDS.map((name) => `report.${name}`).join(', ')});
      let at = 4 * dispatchRaysIndex().y;
      return vec4f(all[at], all[at + 1], all[at + 2], all[at + 3]);
    }`;
  return stageScene(source, {
    instances,
    hitGroups: HIT_GROUPS,
    hit: times(RUN * RUNS.length, (i) => ({ shader: RUNS[Math.floor(i / RUN)], data: i })),
    miss: [{ shader: 'miss', data: 0 }, { shader: 'miss', data: 1 }, {}],
    data: { calls: { value: calls.map((call) => ({ ...call, site: Math.max(0, sites.indexOf(argumentsOf(call))) })) } },
  });
}

export const NOTHING = 0;
export const CLOSEST_HIT = 1;
export const MISS = 2;

/** One report for each call. Its `stage` is one of those above or, for a query, the committed status. */
export async function reportsOf(scene) {
  const rows = await render(scene, { width: scene.data.calls.value.length, height: FIELDS.length / 4 });
  return rows[0].map((_, x) => Object.fromEntries(FIELDS.map((name, i) => [name, rows[i >> 2][x][i & 3]])));
}
