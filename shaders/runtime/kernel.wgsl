// The fused schedule. Each thread alternates between its stages' steps and a stretch of traversal, so that one whose
// ray has ended shades, or starts a new sample, without waiting for the slowest ray of its group.
import constants::{CERTAIN_RAY_FLAGS, POSSIBLE_RAY_FLAGS};
import super::frames::threadIndex;
import super::ray::{areValidRayFlags, isValidRay};
import super::sample::{FAULT_FLAGS, FAULT_RAY, TRACE_COST, fail, leavePixel, raysTraced, spend};
import super::traversal::{advanceQuery, beginQuery, endQuery, hasEnded};

// How often a thread advances its ray before it lets those whose rays have ended go on.
const VISITS_PER_PAUSE = 6u;

const STEP_BEGIN_TRACE = 0u;
const STEP_NEXT_SAMPLE = 1u;

// The arguments of a traceRay call.
struct Trace {
  flags: u32,
  mask: u32,
  tableOffset: u32,
  tableStride: u32,
  missIndex: u32,
  ray: Ray,
  place: u32,
  // The step that takes its result.
  delivery: u32,
}

@per_invocation var<private> trace: Trace;
// The step that the thread runs next, or after its ray has ended.
var<private> nextStep: u32;
var<private> traceDepth: u32;
var<private> callableDepth: u32;

// The compiler replaces calls to these three with code made from the pipeline's stages.
fn runSteps() {}
fn forgetDeadValues() {}
fn runCandidateStages() {}

// Says nothing new, but lets the GPU's compiler drop the tests for flags that all trace calls agree on.
fn foldedFlags(query: ptr<function, RayQuery>) -> u32 {
  return (query.flags & POSSIBLE_RAY_FLAGS) | CERTAIN_RAY_FLAGS;
}

fn checkTraceFlags() {
  if !areValidRayFlags(trace.flags) { fail(trace.place, FAULT_FLAGS, trace.flags); }
}

fn beginTrace(query: ptr<function, RayQuery>) {
  if !isValidRay(trace.ray) { fail(trace.place, FAULT_RAY, 0); }
  beginQuery(query, trace.flags, trace.mask, trace.ray);
  @if(PROBE) super::probe::events::beginRay(query, trace.place, true);
  nextStep = trace.delivery;
  raysTraced++;
  if !spend(trace.place, TRACE_COST) {
    endQuery(query);
    nextStep = STEP_NEXT_SAMPLE;
  }
}

@compute @workgroup_size(64)
fn render(@builtin(global_invocation_id) id: vec3u) {
  var query: RayQuery;
  threadIndex = id.x;
  nextStep = STEP_NEXT_SAMPLE;
  leavePixel();
  endQuery(&query);
  loop {
    if hasEnded(&query) {
      // Steps are in the order they usually run, so one round is usually enough.
      loop {
        runSteps();
        if nextStep == STEP_BEGIN_TRACE { break; }
      }
      beginTrace(&query);
    }
    forgetDeadValues();
    for (var visit = 0u; visit < VISITS_PER_PAUSE; visit++) {
      if hasEnded(&query) { break; }
      if advanceQuery(&query, foldedFlags(&query)) { runCandidateStages(); }
    }
  }
}
