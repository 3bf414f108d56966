// What both schedules share: the step that a sample is at, and the start of a traceRay call.
import constants::{CERTAIN_RAY_FLAGS, POSSIBLE_RAY_FLAGS};
import super::ray::{areValidRayFlags, isValidRay};
import super::sample::{FAULT_FLAGS, FAULT_RAY, TRACE_COST, fail, raysTraced, spend};
import super::traversal::{beginQuery, endQuery};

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

// A schedule replaces calls to these with code made from the pipeline's stages.
fn runSteps() {}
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
