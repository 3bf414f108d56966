// The staged schedule. A fixed pool of samples lives in memory, and each waits in the queue of the kernel that it needs
// next: traversal, or one stage. `turn.wgsl` gives each kernel its turn.
import super::bindings::{diagnostics, work};
import super::frames::threadIndex;
import super::sample::{leavePixel, raysTraced};
import super::trace_call::{STEP_NEXT_SAMPLE, beginTrace, foldedFlags, nextStep, runCandidateStages, runSteps};
import super::traversal::nextCandidate;

// Set by a step that goes on in another kernel.
var<private> isLeaving: bool;

// The compiler replaces calls to these two.
fn loadState() {}
fn storeStateAndQueue() {}

// The pool is stored word by word, so that neighbouring samples read neighbouring words. The queues come first.
fn poolWord(address: u32) -> u32 {
  return work.pool[address * work.turn.poolSize + threadIndex];
}

fn setPoolWord(address: u32, word: u32) {
  work.pool[address * work.turn.poolSize + threadIndex] = word;
}

fn enqueue(queue: u32) {
  work.pool[queue * work.turn.poolSize + atomicAdd(&work.waiting[queue], 1)] = threadIndex;
}

fn takeFromQueue(position: u32) {
  threadIndex = work.pool[work.turn.queue * work.turn.poolSize + position];
}

@compute @workgroup_size(64)
fn traverse(@builtin(global_invocation_id) id: vec3u) {
  var query: RayQuery;
  if id.x >= work.turn.taken { return; }
  takeFromQueue(id.x);
  loadState();
  beginTrace(&query);
  while nextCandidate(&query, foldedFlags(&query)) { runCandidateStages(); }
  runSteps();
  storeStateAndQueue();
  atomicAdd(&diagnostics.rays, raysTraced);
}

@compute @workgroup_size(64)
fn runStage(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= work.turn.taken { return; }
  // The first turn is ray generation's, and fills the pool.
  if work.turn.number == 1 {
    threadIndex = id.x;
    nextStep = STEP_NEXT_SAMPLE;
    leavePixel();
  } else {
    takeFromQueue(id.x);
    loadState();
  }
  while !isLeaving { runSteps(); }
  storeStateAndQueue();
  if raysTraced != 0 { atomicAdd(&diagnostics.rays, raysTraced); }
}
