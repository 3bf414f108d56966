/** What one traceRay means, written straight from the rules, with no tree and no order of traversal. */
import { GeometryFlag, InstanceFlag } from '../scene/scene.ts';
import { isClearCut, objectRay, triangleHits } from './brute-force.ts';

export const Flag = {
  forceOpaque: 0x1,
  forceNonOpaque: 0x2,
  acceptFirstHit: 0x4,
  skipClosestHit: 0x8,
  cullBack: 0x10,
  cullFront: 0x20,
  cullOpaque: 0x40,
  cullNonOpaque: 0x80,
  skipTriangles: 0x100,
  skipProcedural: 0x200,
};
export const [FRONT_FACE, BACK_FACE] = [254, 255];

function isOpaque(flags, instance, subMesh) {
  if (flags & (Flag.forceOpaque | Flag.forceNonOpaque)) return Boolean(flags & Flag.forceOpaque);
  if (instance.flags & InstanceFlag.forceOpaque) return true;
  if (instance.flags & InstanceFlag.forceNonOpaque) return false;
  return Boolean(subMesh.flags & GeometryFlag.opaque);
}

function triangleCandidates(flags, instance, geometry, ray) {
  const flipped = Boolean(instance.flags & InstanceFlag.triangleFrontCounterclockwise);
  const culls = instance.flags & InstanceFlag.triangleCullDisable ? 0 : flags;
  return triangleHits(geometry, ray)
    .map((hit) => ({ ...hit, kind: hit.front === flipped ? BACK_FACE : FRONT_FACE }))
    .filter(({ kind }) => !(culls & (kind === FRONT_FACE ? Flag.cullFront : Flag.cullBack)));
}

function candidatesOf({ instances, table, pipeline }, { flags, mask, offset, stride, ray }, stages) {
  return instances.flatMap((each, instance) => {
    if (!(mask & each.mask & 0xff)) return [];
    const local = objectRay(each, ray);
    return each.mesh.geometries.flatMap((shape, geometry) => {
      const [opaque, procedural] = [isOpaque(flags, each, each.subMeshes[geometry]), shape.kind === 'boxes'];
      if (each.subMeshes[geometry].dropped || flags & (opaque ? Flag.cullOpaque : Flag.cullNonOpaque)) return [];
      if (flags & (procedural ? Flag.skipProcedural : Flag.skipTriangles)) return [];
      const record = (offset & 15) + (stride & 15) * geometry + each.tableOffset;
      const group = pipeline.hitGroups[table.hit[record].shader] ?? {};
      const hits = procedural
        ? (stages[group.intersection]?.(shape, local) ?? []).filter(({ t }) => t >= ray.tMin && t <= ray.tMax)
        : triangleCandidates(flags, each, shape, local);
      const anyHit = opaque ? undefined : group.anyHit;
      return hits.map((hit) => ({ ...hit, instance, id: each.id, geometry, record, group, anyHit }));
    });
  });
}

/**
 * `stages` holds JavaScript twins of the scene's stages, by name. An intersection stage takes boxes and a ray in object
 * space and gives all that it would report. An any-hit stage takes a candidate and gives 'accept', 'ignore' or 'end'.
 *
 * Gives every ending that the rules allow, as the stage that runs last with its record and hit, and the fewest and most
 * any-hit calls. `clearCut` is false where rounding could change those.
 */
export function modelTrace(scene, call, stages) {
  const candidates = candidatesOf(scene, call, stages)
    .sort((a, b) => a.t - b.t)
    .map((hit) => ({ ...hit, verdict: hit.anyHit ? stages[hit.anyHit](hit) : 'accept' }));
  const accepted = candidates.filter(({ verdict }) => verdict !== 'ignore');
  const enders = accepted.filter(({ verdict }) => verdict === 'end' || call.flags & Flag.acceptFirstHit);
  const endings = [...new Set([...accepted.slice(0, 1), ...enders])].map((hit) => ({
    stage: call.flags & Flag.skipClosestHit ? undefined : hit.group.closestHit,
    record: hit.record,
    hit,
  }));
  const miss = call.miss & 0xffff;
  const asked = candidates.filter(({ anyHit }) => anyHit);
  return {
    endings: accepted.length > 0 ? endings : [{ stage: scene.table.miss[miss].shader, record: miss }],
    anyHitCalls: [enders.length > 0 ? 0 : asked.filter(({ t }) => !(t > accepted[0]?.t)).length, asked.length],
    clearCut: isClearCut(candidates),
  };
}
