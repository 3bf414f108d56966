import { sameType } from 'wesl/core';
import { SHIPPED_PREFIX } from '../../shaders/index.ts';
import type { PipelineFacts } from '../compiler/compile.ts';
import { hitRecordIndex, RayFlag } from '../compiler/lower/targets.ts';
import type { Stage } from '../compiler/stages.ts';
import type { Value, Vec3 } from '../scene/scene.ts';
import {
  type CapturedEvent,
  enclosing,
  type Hint,
  type HitFacts,
  isRayEvent,
  isStageEvent,
  type TraceEvent,
} from './capture.ts';
import { formatNumber } from './format.ts';

/** A hit nearer than this share of the coordinates involved is within their rounding, or close to it. */
const SELF_HIT_SHARE = 2e-5;
const MAX_HINTS_OF_A_KIND = 3;

const distance = (a: Vec3, b: Vec3): number => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

const isFiniteValue = (value: Value | null | undefined): boolean =>
  typeof value === 'object' && value
    ? Object.values(value).every(isFiniteValue)
    : typeof value !== 'number' || Number.isFinite(value);

/** The usual mistakes, where the events show them. */
export function findHints(events: readonly CapturedEvent[], compiled: PipelineFacts): Hint[] {
  const hints: Hint[] = [];
  const add = (kind: Hint['kind'], event: number, text: string | undefined): void => {
    const same = hints.filter((each) => each.kind === kind);
    if (text && same.length < MAX_HINTS_OF_A_KIND && !same.some((each) => each.text === text))
      hints.push({ kind, event, text });
  };
  const recentHits: { hit: HitFacts; reach: number }[] = [];
  let sawNonFinite = false;

  for (const [index, event] of events.entries()) {
    if (event.kind === 'fault') add('fault', index, `${event.message[0].toUpperCase()}${event.message.slice(1)}.`);
    if (event.kind === 'assert') add('assertion', index, `The assertion ${event.message}.`);
    const nonFinite: string | undefined = sawNonFinite ? undefined : nonFiniteHint(events, index);
    sawNonFinite ||= nonFinite !== undefined;
    add('non-finite', index, nonFinite);
    if (event.kind === 'miss')
      add('idle-miss', index, idleMissHint(events, index) ?? sharedMissHint(events, index, compiled));
    const hit = isRayEvent(event) ? event.outcome?.hit : undefined;
    if (!isRayEvent(event) || !hit) continue;

    const { origin } = event.ray;
    const length = distance(origin, hit.position);
    const isSelfHit = recentHits.some((earlier) => {
      const tolerance = SELF_HIT_SHARE * earlier.reach;
      return (
        earlier.hit.instance === hit.instance &&
        length < tolerance &&
        distance(earlier.hit.position, origin) < tolerance
      );
    });
    if (isSelfHit && !hints.some(({ kind }) => kind === 'self-hit')) {
      const advice = 'Start it a little off the surface, as spawnRay does, or raise its tMin';
      add(
        'self-hit',
        index,
        `This ray hits '${hit.object}', the surface that it leaves, at t = ${formatNumber(hit.t)}: that is acne. ${advice}.`,
      );
    }
    if (recentHits.push({ hit, reach: length + Math.hypot(...hit.position) }) > 64) recentHits.shift();
    if (event.kind === 'trace') add('opaque', index, opaqueHint(event, hit, compiled));
  }
  return hints;
}

function nonFiniteHint(events: readonly CapturedEvent[], index: number): string | undefined {
  const event = events[index];
  if (isRayEvent(event) && !isFiniteValue([event.ray.origin, event.ray.direction])) {
    const stage = enclosing(events, index, isStageEvent)?.event;
    return `'${stage?.shader}' made this ray with NaN or infinity in it. Normalising a zero vector does that, and refract returns one on total internal reflection.`;
  }
  // A parent's payload is spoilt later than its child's, though its event comes first.
  const spoils = (each: CapturedEvent): boolean =>
    isStageEvent(each) && isFiniteValue(each.payloadBefore) && !isFiniteValue(each.payloadAfter);
  if (!isStageEvent(event) || !spoils(event)) return undefined;
  const isInside = (at: number): boolean =>
    enclosing(events, at, (each): each is CapturedEvent => each === event) !== undefined;
  for (let at = index + 1; at < events.length && isInside(at); at++) {
    const inner = events[at];
    if (spoils(inner) || (isRayEvent(inner) && !isFiniteValue(inner.ray.direction))) return undefined;
  }
  return `'${event.shader}' is the first to leave NaN or infinity in a payload.`;
}

/** A caller learns of a miss only through the payload, so a shadow ray's miss stage has to change it. */
function idleMissHint(events: readonly CapturedEvent[], index: number): string | undefined {
  const [miss, trace] = [events[index], events[events[index].parent as number] as TraceEvent];
  if (miss.kind !== 'miss' || miss.payloadAfter === null || !(trace.flags & RayFlag.skipClosestHit)) return undefined;
  if (JSON.stringify(miss.payloadBefore) !== JSON.stringify(miss.payloadAfter)) return undefined;
  return `Miss index ${trace.missIndex & 0xffff} runs '${miss.shader}', which leaves the payload as it was, so this ray's caller cannot tell that it missed. Is that the miss stage you meant?`;
}

/** A shadow ray and another kind run one miss stage, while a stage that would suit them is never selected. */
function sharedMissHint(
  events: readonly CapturedEvent[],
  index: number,
  { places, table }: PipelineFacts,
): string | undefined {
  const record = (events[events[index].parent as number] as TraceEvent).missIndex & 0xffff;
  const calls = places
    .filter(({ call }) => call === 'traceRay')
    .map(({ known = [] }) => ({ flags: known[0], missIndex: known[4] }));
  if (calls.some(({ missIndex }) => missIndex === undefined)) return undefined;
  const selecting = (wanted: number): typeof calls =>
    calls.filter(({ missIndex = 0 }) => (missIndex & 0xffff) === wanted);
  if (new Set(selecting(record).map(({ flags = 0 }) => flags & RayFlag.skipClosestHit)).size < 2) return undefined;
  const { name, payload } = table.miss[record] as Stage;
  const spare = table.miss.findIndex(
    (stage, i) => stage?.payload && payload && sameType(stage.payload, payload) && selecting(i).length === 0,
  );
  if (spare < 0) return undefined;
  return `Miss index ${record} runs '${name}' for shadow rays and for others, and no trace call selects '${table.miss[spare]?.name}'. Did you mean miss index ${spare} for one of them?`;
}

/** Only for a user's any-hit stage that does something, and that the ray skips on every object: some is usual. */
function opaqueHint(trace: TraceEvent, hit: HitFacts, { table }: PipelineFacts): string | undefined {
  const anyHit = hit.record && table.hit[hit.record.index]?.anyHit;
  if (!anyHit?.routine.body.length || !hit.isOpaque || anyHit.span.file.path.startsWith(SHIPPED_PREFIX))
    return undefined;
  const lead = `The any-hit stage '${anyHit.name}' is never called`;
  if (trace.flags & RayFlag.forceOpaque) return `${lead} for this ray, which has RAY_FLAG_FORCE_OPAQUE.`;
  const runsElsewhere = table.uses.some(
    (use) => !use.opaque && table.hit[hitRecordIndex(trace.tableOffset, trace.tableStride, use)]?.anyHit === anyHit,
  );
  if (runsElsewhere) return undefined;
  return `${lead}, because '${hit.object}' is opaque. Give its material an alphaMode of mask or blend, or clear its opaque flag.`;
}
