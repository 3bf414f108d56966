import { RayFlag } from '../compiler/lower/targets.ts';
import { type Instance, InstanceFlag, type Scene } from '../scene/scene.ts';
import { isOpaque } from '../tracer/scene-tables.ts';
import {
  type CandidateEvent,
  type CapturedEvent,
  type HitFacts,
  isStageEvent,
  type RayEvent,
  type StageEvent,
} from './capture.ts';
import { formatMask, formatNumber } from './format.ts';
import { describeSum, recordSum } from './record-sum.ts';

const FRONT_FACE = 254;
const MAX_FINDINGS = 12;

/** A place where a ray meets an instance, whatever its interval. A box has no `t`. */
export interface Crossing {
  t?: number;
  geometry: number;
  primitive: number;
  hitKind: number;
}

export interface Finding {
  cause:
    | 'culling-rule'
    | 'mask'
    | 'no-crossing'
    | 'ray-flag'
    | 'interval'
    | 'facing'
    | 'opaque'
    | 'ignored'
    | 'closer-hit'
    | 'hit'
    | 'table';
  text: string;
  /** The event that shows it, if there is one. */
  event?: number;
}

interface Question {
  events: readonly CapturedEvent[];
  /** The ray's event. */
  index: number;
  ray: RayEvent;
  instance: Instance;
  instanceIndex: number;
  scene: Scene;
}

/** Says why an instance's stages ran for a ray, or did not: the rules in the order that a traversal applies them. */
export function explain(
  events: readonly CapturedEvent[],
  index: number,
  instanceIndex: number,
  crossings: Crossing[],
  scene: Scene,
): Finding[] {
  const [ray, instance] = [events[index] as RayEvent, scene.instances[instanceIndex]];
  const { name, subMeshes, mask } = instance;
  if (subMeshes.length > 0 && subMeshes.every(({ dropped }) => dropped)) {
    return [{ cause: 'culling-rule', text: `Culling dropped '${name}', so no ray meets it: ${subMeshes[0].dropped}` }];
  }
  if ((mask & ray.mask & 0xff) === 0) {
    return [
      {
        cause: 'mask',
        text: `The ray's mask ${formatMask(ray.mask)} shares no bit with the mask ${formatMask(mask)} of '${name}'.`,
      },
    ];
  }
  if (crossings.length === 0)
    return [{ cause: 'no-crossing', text: `The ray does not meet '${name}' at any distance ahead of its origin.` }];

  const question = { events, index, ray, instance, instanceIndex, scene };
  const sorted = crossings.toSorted((a, b) => (a.t ?? 0) - (b.t ?? 0));
  const findings = [
    ...new Map(
      sorted.flatMap((crossing) => explainCrossing(question, crossing)).map((each) => [each.text, each]),
    ).values(),
  ];
  // A ray through a bush has many findings, and those about the hit that won matter most.
  const isDecisive = ({ cause }: Finding): boolean => cause === 'hit' || cause === 'table';
  return findings.filter((finding, i) => i < MAX_FINDINGS || isDecisive(finding));
}

function explainCrossing(question: Question, crossing: Crossing): Finding[] {
  const { events, index, ray, instanceIndex } = question;
  const where =
    crossing.t === undefined
      ? `Box ${crossing.primitive}`
      : `Triangle ${crossing.primitive}, at t = ${formatNumber(crossing.t)},`;
  const refusal = ruleAgainst(question, crossing);
  if (refusal) return [{ ...refusal, text: `${where} ${refusal.text}` }];

  const isThis = (hit?: HitFacts): boolean =>
    hit?.instance === instanceIndex && hit.geometry === crossing.geometry && hit.primitive === crossing.primitive;
  const candidate = events.findIndex((each) => each.parent === index && each.kind === 'candidate' && isThis(each.hit));
  const winner = ray.outcome?.hit;
  if (winner && isThis(winner)) return explainWinner(question, winner, where, candidate);
  if (candidate >= 0 && !(events[candidate] as CandidateEvent).accepted) {
    const stage = childStage(events, candidate)?.event;
    const how = stage
      ? `'${stage.shader}' ${stage.kind === 'any-hit' ? 'ignored it' : 'reported no hit that was accepted'}`
      : `nothing ${ray.kind === 'query' ? 'committed' : 'accepted'} it`;
    return [{ cause: 'ignored', event: candidate, text: `${where} was a candidate, but ${how}.` }];
  }
  if (!winner) return [{ cause: 'interval', text: `${where} was not reached within the ray's interval.` }];
  const isBehind = crossing.t === undefined || winner.t <= crossing.t;
  const rival = `'${winner.object}' at t = ${formatNumber(winner.t)}`;
  return [
    {
      cause: 'closer-hit',
      event: index,
      text: isBehind
        ? `${where} lies behind the hit on ${rival}.`
        : `${where} was not reached: the search ended at ${rival}.`,
    },
  ];
}

function ruleAgainst(
  { ray: { flags, ray }, instance }: Question,
  { t, geometry, hitKind }: Crossing,
): Finding | undefined {
  const subMesh = instance.subMeshes[geometry];
  if (subMesh.dropped)
    return { cause: 'culling-rule', text: `is in a sub-mesh that culling dropped: ${subMesh.dropped}` };
  if (flags & (t === undefined ? RayFlag.skipProcedural : RayFlag.skipTriangles)) {
    return {
      cause: 'ray-flag',
      text: `is skipped by RAY_FLAG_SKIP_${t === undefined ? 'PROCEDURAL_PRIMITIVES' : 'TRIANGLES'}.`,
    };
  }
  if (t !== undefined && !(ray.tMin < t && t < ray.tMax)) {
    return {
      cause: 'interval',
      text: `is ${t <= ray.tMin ? `not past tMin = ${formatNumber(ray.tMin)}` : `not before tMax = ${formatNumber(ray.tMax)}`}.`,
    };
  }
  const [face, faceFlag] =
    hitKind === FRONT_FACE ? ['front', RayFlag.cullFrontFacing] : ['back', RayFlag.cullBackFacing];
  if (t !== undefined && flags & faceFlag && !(instance.flags & InstanceFlag.triangleCullDisable)) {
    return {
      cause: 'facing',
      text: `shows the ray its ${face}, which RAY_FLAG_CULL_${face.toUpperCase()}_FACING_TRIANGLES drops.`,
    };
  }
  const opaque = isOpaque(instance, subMesh);
  if (flags & (opaque ? RayFlag.cullOpaque : RayFlag.cullNonOpaque)) {
    return {
      cause: 'opaque',
      text: `is ${opaque ? '' : 'not '}opaque, which RAY_FLAG_CULL_${opaque ? '' : 'NON_'}OPAQUE drops.`,
    };
  }
  return undefined;
}

function childStage(
  events: readonly CapturedEvent[],
  parent: number,
): { index: number; event: StageEvent } | undefined {
  const index = events.findIndex((each) => each.parent === parent && isStageEvent(each));
  return index < 0 ? undefined : { index, event: events[index] as StageEvent };
}

function explainWinner(
  { events, index, ray, instance, scene }: Question,
  hit: HitFacts,
  where: string,
  candidate: number,
): Finding[] {
  const findings: Finding[] = [{ cause: 'hit', event: index, text: `${where} is the ray's hit.` }];
  if (ray.kind === 'query') return findings;
  const sum = recordSum(ray, hit.geometry, instance.tableOffset, scene.table);
  const group = sum.group === undefined ? undefined : scene.pipeline.hitGroups[sum.group];
  const holds = group
    ? `holds the hit group '${sum.group}'`
    : sum.index < scene.table.hit.length
      ? 'is null, so it runs nothing'
      : 'is past the end of the table';
  findings.push({ cause: 'table', text: `Hit ${describeSum(sum)} ${holds}.` });

  if (group?.anyHit && hit.isOpaque) {
    const why =
      ray.flags & RayFlag.forceOpaque
        ? 'the ray has RAY_FLAG_FORCE_OPAQUE'
        : instance.flags & InstanceFlag.forceOpaque
          ? 'the instance forces it opaque'
          : 'its geometry is flagged opaque';
    findings.push({ cause: 'opaque', text: `The any-hit stage '${group.anyHit}' did not run, because ${why}.` });
  } else if (group?.anyHit) {
    findings.push({
      cause: 'hit',
      event: candidate,
      text: `The any-hit stage '${group.anyHit}' ran, as the hit is not opaque, and accepted it.`,
    });
  }
  const closestHit = childStage(events, index);
  if (closestHit)
    findings.push({
      cause: 'hit',
      event: closestHit.index,
      text: `The closest-hit stage '${closestHit.event.shader}' ran.`,
    });
  else if (ray.flags & RayFlag.skipClosestHit)
    findings.push({
      cause: 'ray-flag',
      text: 'No closest-hit stage ran, because the ray has RAY_FLAG_SKIP_CLOSEST_HIT_SHADER.',
    });
  else if (group) findings.push({ cause: 'table', text: `The hit group '${sum.group}' has no closest-hit stage.` });
  return findings;
}
