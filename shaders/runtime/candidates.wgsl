// The rules round any-hit and intersection stages, which run in the middle of a traversal.
import super::hit::{Hit, NO_LEAF, hitSurface, isTriangle, winsTie};
import super::invocation::{beginInvocation, invocation};
import super::sample::{FAULT_HIT_KIND, fail, hasFailed};
import super::traversal::{commit, endQuery, isOpaque};

const VERDICT_ACCEPT = 0u;
const VERDICT_IGNORE = 1u;
const VERDICT_END_SEARCH = 2u;

struct Candidate {
  // Anything but VERDICT_ACCEPT makes the running stage return.
  verdict: u32,
  // The closest hit so far. An intersection stage may better it several times.
  best: Hit,
  accepted: bool,
  anyHit: u32,
}

var<private> candidate: Candidate;

fn beginCandidate(query: ptr<function, RayQuery>, flags: u32) {
  beginInvocation(query, flags, query.candidate);
  candidate = Candidate(VERDICT_ACCEPT, query.committed, false, 0);
  @if(PROBE) super::probe::events::noteCandidate(query);
}

fn isTriangleCandidate() -> bool {
  return isTriangle(invocation.hit);
}

fn ignoreCandidate() {
  candidate.verdict = VERDICT_IGNORE;
}

fn acceptCandidateAndEndSearch() {
  candidate.verdict = VERDICT_END_SEARCH;
}

fn stageHasEnded() -> bool {
  return candidate.verdict != VERDICT_ACCEPT;
}

// Applies the any-hit stage's verdict, and returns whether the hit was accepted.
fn settleCandidate() -> bool {
  if candidate.verdict == VERDICT_IGNORE {
    candidate.verdict = VERDICT_ACCEPT;
    invocation.hit.t = candidate.best.t;
    return false;
  }
  candidate.best = invocation.hit;
  candidate.accepted = true;
  if (invocation.flags & RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH) != 0 { acceptCandidateAndEndSearch(); }
  return true;
}

// A triangle is only a candidate if it is not opaque, but a box always is.
fn chooseAnyHit(anyHit: u32) {
  if isTriangleCandidate() || !isOpaque(hitSurface(invocation.hit).bits, invocation.flags) { candidate.anyHit = anyHit; }
}

// Makes a reported hit the candidate, if it is in the interval. Unlike a triangle, it may lie on either end.
fn beginReport(place: u32, t: f32, kind: u32) -> bool {
  if kind > 127 { fail(place, FAULT_HIT_KIND, kind); }
  let best = candidate.best;
  if !(t >= invocation.tMin && t <= best.t) || (bitcast<u32>(t) << 1) > 0xff000000 { return false; }
  if t == best.t && best.leaf != NO_LEAF && !winsTie(invocation.hit, best) { return false; }
  invocation.hit.t = t;
  invocation.hit.weights.x = f32(kind);
  return true;
}

fn endCandidate(query: ptr<function, RayQuery>, flags: u32) {
  @if(PROBE) super::probe::events::noteCandidateEnd();
  if candidate.accepted { commit(query, candidate.best, flags); }
  if stageHasEnded() | hasFailed() { endQuery(query); }
}
