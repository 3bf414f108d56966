// DXR's inline ray tracing. It works in any stage and uses no shader table.
import super::hit::{
  directionToInstance, hitBarycentrics, hitPrimitive, hitSurface, instanceToWorld, isFrontFace, isTriangle,
  pointToInstance, worldToInstance
};
import super::probe::events::{beginQueryRay, endRay, noteCandidate, noteQuery, noteQueryCommit};
import super::ray::{areValidRayFlags, isValidRay};
import super::sample::{FAULT_FLAGS, FAULT_RAY, TRACE_COST, fail, raysTraced, spend};
import super::traversal::{beginQuery, commit, endQuery, hasHit, isOpaque, nextCandidate};

const CANDIDATE_NON_OPAQUE_TRIANGLE = 0u;
const CANDIDATE_PROCEDURAL_PRIMITIVE = 1u;
const COMMITTED_NOTHING = 0u;
const COMMITTED_TRIANGLE_HIT = 1u;
const COMMITTED_PROCEDURAL_PRIMITIVE_HIT = 2u;

alias Query = ptr<function, RayQuery>;

// The compiler fills in a `@place` parameter with the place of the call.
fn traceRayInline(query: Query, flags: u32, mask: u32, ray: Ray, @place place: u32) {
  @if(PROBE) noteQuery(place, flags, mask, ray);
  if !isValidRay(ray) { fail(place, FAULT_RAY, 0); }
  if !areValidRayFlags(flags) || (flags & RAY_FLAG_SKIP_CLOSEST_HIT_SHADER) != 0 { fail(place, FAULT_FLAGS, flags); }
  beginQuery(query, flags, mask, ray);
  @if(PROBE) beginQueryRay(query, place);
  raysTraced++;
  if !spend(place, TRACE_COST) { endQuery(query); }
}

// Runs to the next non-opaque triangle or procedural box. Returns false when the search is over.
fn proceed(query: Query) -> bool {
  // A query that was never started has an empty stack.
  let found = query.waiting != 0 && nextCandidate(query, query.flags);
  @if(PROBE) if found { noteCandidate(query); } else { endRay(query); }
  return found;
}

// Ends the search, and keeps the committed hit.
fn abort(query: Query) {
  endQuery(query);
  @if(PROBE) endRay(query);
}

fn commitNonOpaqueTriangleHit(query: Query) {
  commit(query, query.candidate, query.flags);
  @if(PROBE) noteQueryCommit(query);
}

// The caller checks that t lies between the ray's tMin and committedRayT.
fn commitProceduralPrimitiveHit(query: Query, t: f32) {
  query.candidate.t = t;
  commit(query, query.candidate, query.flags);
  @if(PROBE) noteQueryCommit(query);
}

fn candidateType(query: Query) -> u32 {
  return select(CANDIDATE_PROCEDURAL_PRIMITIVE, CANDIDATE_NON_OPAQUE_TRIANGLE, isTriangle(query.candidate));
}

fn committedStatus(query: Query) -> u32 {
  if !hasHit(query) { return COMMITTED_NOTHING; }
  return select(COMMITTED_PROCEDURAL_PRIMITIVE_HIT, COMMITTED_TRIANGLE_HIT, isTriangle(query.committed));
}

fn candidateProceduralPrimitiveNonOpaque(query: Query) -> bool {
  return !isOpaque(hitSurface(query.candidate).bits, query.flags);
}

fn isFrontOf(hit: Hit) -> bool { return isFrontFace(hit, hitSurface(hit).bits); }

fn candidateHit(query: Query) -> Hit { return query.candidate; }
fn candidateTriangleRayT(query: Query) -> f32 { return query.candidate.t; }
fn candidateTriangleBarycentrics(query: Query) -> vec2f { return hitBarycentrics(query.candidate); }
fn candidateTriangleFrontFace(query: Query) -> bool { return isFrontOf(query.candidate); }
fn candidateInstanceIndex(query: Query) -> u32 { return hitSurface(query.candidate).instance; }
fn candidateInstanceId(query: Query) -> u32 { return hitSurface(query.candidate).instanceId; }
fn candidateInstanceContributionToHitGroupIndex(query: Query) -> u32 { return hitSurface(query.candidate).tableOffset; }
fn candidateGeometryIndex(query: Query) -> u32 { return hitSurface(query.candidate).geometry; }
fn candidatePrimitiveIndex(query: Query) -> u32 { return hitPrimitive(query.candidate); }
fn candidateObjectToWorld(query: Query) -> mat4x3f { return instanceToWorld(candidateInstanceIndex(query)); }
fn candidateWorldToObject(query: Query) -> mat4x3f { return worldToInstance(candidateInstanceIndex(query)); }
fn candidateObjectRayOrigin(query: Query) -> vec3f {
  return pointToInstance(candidateInstanceIndex(query), query.ray.origin);
}
fn candidateObjectRayDirection(query: Query) -> vec3f {
  return directionToInstance(candidateInstanceIndex(query)) * query.ray.direction;
}

fn committedHit(query: Query) -> Hit { return query.committed; }
fn committedRayT(query: Query) -> f32 { return query.committed.t; }
fn committedTriangleBarycentrics(query: Query) -> vec2f { return hitBarycentrics(query.committed); }
fn committedTriangleFrontFace(query: Query) -> bool { return isFrontOf(query.committed); }
fn committedInstanceIndex(query: Query) -> u32 { return hitSurface(query.committed).instance; }
fn committedInstanceId(query: Query) -> u32 { return hitSurface(query.committed).instanceId; }
fn committedInstanceContributionToHitGroupIndex(query: Query) -> u32 { return hitSurface(query.committed).tableOffset; }
fn committedGeometryIndex(query: Query) -> u32 { return hitSurface(query.committed).geometry; }
fn committedPrimitiveIndex(query: Query) -> u32 { return hitPrimitive(query.committed); }
fn committedObjectToWorld(query: Query) -> mat4x3f { return instanceToWorld(committedInstanceIndex(query)); }
fn committedWorldToObject(query: Query) -> mat4x3f { return worldToInstance(committedInstanceIndex(query)); }
fn committedObjectRayOrigin(query: Query) -> vec3f {
  return pointToInstance(committedInstanceIndex(query), query.ray.origin);
}
fn committedObjectRayDirection(query: Query) -> vec3f {
  return directionToInstance(committedInstanceIndex(query)) * query.ray.direction;
}
