// What the probe does at each point of a sample: it logs the event, counts it, and tests it against the search.
import rayscope::runtime::bindings::{batch, film, work};
import rayscope::runtime::candidates::{VERDICT_IGNORE, candidate};
import rayscope::runtime::hit::{
  LEAF_SECOND_TRIANGLE, directionToInstance, hitBarycentrics, hitPrimitive, hitSurface, instanceFirstSurface,
  isTriangle, kindOfHit, leafIds, pointToInstance, surfaceOfHit
};
import rayscope::runtime::invocation::invocation;
import rayscope::runtime::trace_call::trace;
import rayscope::runtime::sample::{FAULT_RAY, currentStage, hasFailed, pixelPosition, sampleNumber};
import rayscope::runtime::traversal::{hasHit, isOpaque};
import rayscope::surface::surfaceAt;
import super::log;
import super::memory::{
  MODE_SURVEY, SEARCH_ASSERTION, SEARCH_FAULT, SEARCH_INVALID_RAY, count, countLargest, hasMode, readSettings, searchKind
};
import super::paths::{beginPath, extendPath, path};

// The columns of the counts, as `engine/inspect/counts.ts` reads them.
const PLACE_COLUMNS = 3u;
const PLACE_RAYS = 0u;
const PLACE_HITS = 1u;
const PLACE_MISSES = 2u;
const STAGE_COLUMNS = 2u;
const STAGE_CALLS = 0u;
const STAGE_IGNORED = 1u;
const SURFACE_COLUMNS = 5u;
const SURFACE_BOXES = 0u;
const SURFACE_TRIANGLES = 1u;
const SURFACE_ANY_HITS = 2u;
const SURFACE_RAYS = 3u;
const SURFACE_DEPTH = 4u;

struct Tally {
  boxes: u32,
  triangles: u32,
  anyHits: u32,
  rays: u32,
  depth: u32,
  result: vec4f,
  isOpen: bool,
}

// Kept in each ray query.
struct RayProbe {
  place: u32,
  // Which of the sample's rays it is, from 1.
  number: u32,
  boxes: u32,
  triangles: u32,
  isOpen: bool,
}

var<private> tally: Tally;

fn beginProbedSample() {
  tally = Tally();
  tally.isOpen = true;
  log::header = log::LogHeader();
  readSettings();
  beginPath();
}

// A survey's first layer sums boxes, triangles, any-hit calls and rays. Its second holds the greatest depth, the
// greatest luminance and its sample, and 1 more than the first sample that met the search.
fn endProbedSample() {
  if !tally.isOpen { return; }
  tally.isOpen = false;
  let result = select(tally.result, vec4f(), hasFailed());
  log::endLog(result);
  if !hasMode(MODE_SURVEY) { return; }

  let position = pixelPosition();
  let at = (work.settings.layer * batch.size.y + position.y) * batch.size.x + position.x;
  let extremesAt = at + batch.size.x * batch.size.y;
  film[at] += vec4f(vec4u(tally.boxes, tally.triangles, tally.anyHits, tally.rays));
  var extremes = film[extremesAt];
  let luminance = dot(result.rgb, vec3f(0.2126, 0.7152, 0.0722));
  extremes.x = max(extremes.x, f32(tally.depth));
  if luminance > extremes.y { extremes = vec4f(extremes.x, luminance, f32(sampleNumber), extremes.w); }
  if log::header.matchPosition != 0 && extremes.w == 0 { extremes.w = f32(sampleNumber + 1); }
  film[extremesAt] = extremes;
}

fn noteResult(value: vec4f) {
  tally.result = value;
}

// Row 0 is for rays that hit nothing.
fn surfaceCountAt(row: u32, column: u32) -> u32 {
  return work.settings.surfaceCountsAt + SURFACE_COLUMNS * row + column;
}

fn noteNode(query: ptr<function, RayQuery>) {
  query.probe.boxes += 2;
  tally.boxes += 2;
}

fn notePair(query: ptr<function, RayQuery>) {
  if (query.link & LEAF_SECOND_TRIANGLE) != 0 { return; }
  let pair = Hit(0, query.link, query.entered, vec2f());
  let ids = leafIds(pair);
  let triangles = select(2u, 1u, ids.y == ids.z);
  query.probe.triangles += triangles;
  tally.triangles += triangles;
  count(surfaceCountAt(1 + surfaceOfHit(pair), SURFACE_TRIANGLES), triangles);
}

fn noteOwnTriangleTest(instance: u32, geometry: u32) {
  tally.triangles++;
  let counter = surfaceCountAt(1 + instanceFirstSurface(instance) + geometry, SURFACE_TRIANGLES);
  if counter < work.settings.logAt / 2 { count(counter, 1); }
}

fn logRay(ray: Ray) {
  log::logVector(ray.origin);
  log::logFloat(ray.tMin);
  log::logVector(ray.direction);
  log::logFloat(ray.tMax);
  log::searchFloats(vec4f(ray.origin, ray.tMin));
  log::searchFloats(vec4f(ray.direction, 0));
}

fn logHit(query: ptr<function, RayQuery>, hit: Hit) {
  let surface = hitSurface(hit);
  var barycentrics = vec2f();
  var normal = vec3f();
  if isTriangle(hit) {
    barycentrics = hitBarycentrics(hit);
    normal = surfaceAt(hit, query.ray.direction).faceNormal;
  }
  log::logFloat(hit.t);
  log::logWord(surface.instance);
  log::logWord(surface.geometry);
  log::logWord(hitPrimitive(hit));
  log::logWord(surface.instanceId);
  log::logWord(surface.tableOffset);
  log::logWord(kindOfHit(hit));
  log::logWord(u32(isTriangle(hit)));
  log::logWord(u32(isOpaque(surface.bits, query.flags)));
  log::logFloat(barycentrics.x);
  log::logFloat(barycentrics.y);
  log::logVector(normal);
  log::logVector(pointToInstance(surface.instance, query.ray.origin));
  log::logVector(directionToInstance(surface.instance) * query.ray.direction);
}

// The compiler adds the payload to these three entries, and ends them. So too for reports, stages and prints.
fn noteTrace() {
  log::beginEntry(log::LOG_TRACE, trace.place);
  log::logWord(trace.flags);
  log::logWord(trace.mask);
  log::logWord(trace.tableOffset);
  log::logWord(trace.tableStride);
  log::logWord(trace.missIndex);
  logRay(trace.ray);
  log::logWord(path.leaving.bounces);
}

fn noteCall(place: u32, index: u32) {
  log::beginEntry(log::LOG_CALL, place);
  log::logWord(index);
  count(PLACE_COLUMNS * place + PLACE_RAYS, 1);
}

fn noteReturn(place: u32) {
  log::beginEntry(log::LOG_RETURN, place);
}

fn noteQuery(place: u32, flags: u32, mask: u32, ray: Ray) {
  log::beginEntry(log::LOG_QUERY, place);
  log::logWord(flags);
  log::logWord(mask);
  logRay(ray);
  log::logWord(path.leaving.bounces);
  log::endEntry();
}

// `carriesPath` is false for a query in a stage that was itself called for a ray.
fn beginRay(query: ptr<function, RayQuery>, place: u32, carriesPath: bool) {
  tally.rays++;
  query.probe = RayProbe(place, tally.rays, 0, 0, true);
  count(PLACE_COLUMNS * place + PLACE_RAYS, 1);
  if carriesPath { extendPath(query.flags); }
  tally.depth = max(tally.depth, path.length);
}

fn beginQueryRay(query: ptr<function, RayQuery>, place: u32) {
  beginRay(query, place, currentStage == work.settings.rayGeneration);
}

// A ray's boxes count towards the surface that it ends on.
fn endRay(query: ptr<function, RayQuery>) {
  if !query.probe.isOpen { return; }
  query.probe.isOpen = false;
  var row = 0u;
  if hasHit(query) { row = 1 + surfaceOfHit(query.committed); }
  count(PLACE_COLUMNS * query.probe.place + select(PLACE_MISSES, PLACE_HITS, hasHit(query)), 1);
  count(surfaceCountAt(row, SURFACE_RAYS), 1);
  count(surfaceCountAt(row, SURFACE_BOXES), query.probe.boxes);
  countLargest(surfaceCountAt(row, SURFACE_DEPTH), path.length);
  if !log::isCapturing() { return; }
  log::beginEntry(log::LOG_OUTCOME, query.probe.number);
  log::logWord(query.probe.boxes);
  log::logWord(query.probe.triangles);
  log::logWord(u32(hasHit(query)));
  if hasHit(query) { logHit(query, query.committed); }
  log::endEntry();
}

fn noteCandidate(query: ptr<function, RayQuery>) {
  if !log::isCapturing() { return; }
  log::beginEntry(log::LOG_CANDIDATE, query.probe.number);
  logHit(query, query.candidate);
  log::endEntry();
}

fn noteCandidateEnd() {
  log::beginEntry(log::LOG_CANDIDATE_END, u32(candidate.accepted));
  log::endEntry();
}

fn noteQueryCommit(query: ptr<function, RayQuery>) {
  log::beginEntry(log::LOG_QUERY_COMMIT, query.probe.number);
  log::logFloat(query.candidate.t);
  log::endEntry();
  // The search is over, and the stage need not proceed again.
  if (query.flags & RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH) != 0 { endRay(query); }
}

fn noteReport(place: u32, t: f32, kind: u32) {
  log::beginEntry(log::LOG_REPORT, place);
  log::logFloat(t);
  log::logWord(kind);
}

// 0 if it was outside the interval, 1 if it was ignored, 2 if it was accepted.
fn noteReportEnd(outcome: u32) {
  log::beginEntry(log::LOG_REPORT_END, outcome);
  log::endEntry();
}

fn stageCountAt(stage: u32, column: u32) -> u32 {
  return work.settings.stageCountsAt + STAGE_COLUMNS * stage + column;
}

fn noteStage(stage: u32, isAnyHit: bool) {
  log::beginEntry(log::LOG_STAGE, stage);
  count(stageCountAt(stage, STAGE_CALLS), 1);
  if !isAnyHit { return; }
  tally.anyHits++;
  count(surfaceCountAt(1 + surfaceOfHit(invocation.hit), SURFACE_ANY_HITS), 1);
}

fn noteStageEnd(stage: u32, isAnyHit: bool) {
  log::beginEntry(log::LOG_STAGE_END, stage);
  log::logWord(select(0, candidate.verdict, isAnyHit));
  if isAnyHit && candidate.verdict == VERDICT_IGNORE { count(stageCountAt(stage, STAGE_IGNORED), 1); }
}

fn notePrint(place: u32) {
  log::beginEntry(log::LOG_PRINT, place);
}

fn noteAssertion(place: u32, holds: bool) {
  if holds { return; }
  log::beginEntry(log::LOG_ASSERT, place);
  log::endEntry();
  log::noteMatchIf(searchKind == SEARCH_ASSERTION);
}

// A sample has at most one fault, and many places to have it, so it goes in the header.
fn noteFault(place: u32, kind: u32, value: u32) {
  log::header.faultPosition = log::header.length;
  log::header.fault = vec4u(place, kind, value, currentStage);
  log::noteMatchIf((searchKind == SEARCH_FAULT) | ((searchKind == SEARCH_INVALID_RAY) & (kind == FAULT_RAY)));
}
