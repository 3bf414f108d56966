/** Holds a capture against the model in `contract-model.ts`. */
import { expect } from 'vitest';
import { isRayEvent, isStageEvent } from '../inspect/capture.ts';
import { modelTrace } from './contract-model.ts';

/** A ray that leaves a surface starts within rounding of it, which the model would call doubtful. */
const CLEARANCE = 1e-3;
const VERDICTS = { accepted: 'accept', ignored: 'ignore', 'ended-search': 'end' };

const keyOf = ({ instance, geometry, primitive }) => `${instance}/${geometry}/${primitive}`;

export const childrenOf = (events, parent) =>
  events.flatMap((event, index) => (event.parent === parent ? [{ ...event, index }] : []));

/** Twins that decide as the captured stages did, and accept what those never saw. The geometry is the model's own. */
function replay(scene, events, candidates) {
  const anyHitUnder = (index) => childrenOf(events, index).find(({ kind }) => kind === 'any-hit');
  const verdicts = new Map(
    candidates.map(({ hit, index, accepted }) => [
      keyOf(hit),
      VERDICTS[anyHitUnder(index)?.verdict] ?? (accepted ? 'accept' : 'ignore'),
    ]),
  );
  const decide = (hit) => verdicts.get(keyOf(hit)) ?? 'accept';
  const report = (shape) =>
    candidates
      .filter(({ hit }) => scene.instances[hit.instance].mesh.geometries[hit.geometry] === shape)
      .flatMap(({ hit, index }) =>
        childrenOf(events, index + 1)
          .filter(({ kind }) => kind === 'report')
          .map(({ t, hitKind }) => ({ t, kind: hitKind, primitive: hit.primitive })),
      );
  const groups = Object.values(scene.pipeline.hitGroups);
  return Object.fromEntries(
    groups.flatMap((group) => [
      [group.anyHit, decide],
      [group.intersection, report],
    ]),
  );
}

/** A query is a trace whose every record has an any-hit stage, and whose caller runs no other. */
const asQuery = (scene) => ({
  ...scene,
  pipeline: { hitGroups: { loop: { anyHit: 'loop' } } },
  table: { hit: new Proxy([], { get: () => ({ shader: 'loop' }) }), miss: [{}] },
});

/** Without `twins`, the stages' own decisions are replayed. Returns how many rays were clear-cut enough to compare. */
export function expectEventsToFollowModel(ownScene, { events }, twins) {
  let compared = 0;
  for (const [index, event] of events.entries()) {
    if (!isRayEvent(event)) continue;
    const { flags, mask, tableOffset: offset = 0, tableStride: stride = 0, missIndex: miss = 0, outcome } = event;
    const scene = event.kind === 'query' ? asQuery(ownScene) : ownScene;
    const children = childrenOf(events, index);
    const candidates = children.filter(({ kind }) => kind === 'candidate');
    const ray = { ...event.ray, tMin: event.ray.tMin + CLEARANCE };
    const model = modelTrace(
      scene,
      { flags, mask, offset, stride, miss, ray },
      twins ?? replay(scene, events, candidates),
    );
    if (!model.clearCut || [outcome, ...candidates].some(({ hit }) => hit?.t < ray.tMin + CLEARANCE)) continue;

    const { hit } = outcome;
    const seen = { stage: children.find(isStageEvent)?.shader, key: hit && keyOf(hit), t: hit?.t, kind: hit?.hitKind };
    const allowed = model.endings.map(({ stage, hit }) => ({
      stage,
      key: hit && keyOf(hit),
      t: hit && expect.closeTo(hit.t, 2 - Math.log10(1 + hit.t)),
      kind: hit?.kind,
    }));
    expect(seen, `event ${index}`).toEqual(allowed.find((each) => each.key === seen.key));
    if (hit?.record) expect(hit.record.index).toBe(model.endings.find((each) => keyOf(each.hit) === seen.key).record);
    const isUnder = (at) => at !== null && (at === index || (!isRayEvent(events[at]) && isUnder(events[at].parent)));
    const asked =
      event.kind === 'query' ? candidates : events.filter((each) => each.kind === 'any-hit' && isUnder(each.parent));
    expect(asked.length).toBeGreaterThanOrEqual(model.anyHitCalls[0]);
    expect(asked.length).toBeLessThanOrEqual(model.anyHitCalls[1]);
    compared++;
  }
  return compared;
}
