// The staged schedule. A fixed pool of samples lives in memory, and each waits in the queue of the kernel that it needs
// next: traversal, or one stage. The kernels take turns, each with a thread for every sample that could be waiting:
// Dawn validates an indirect dispatch with a pass of its own, which takes longer than the idle threads do.
import super::bindings::{diagnostics, work};
import super::sample::{leavePixel, raysTraced};
import super::trace_call::{STEP_NEXT_SAMPLE, beginTrace, foldedFlags, nextStep, runCandidateStages, runSteps};
import super::traversal::nextCandidate;

// Set by a step that goes on in another kernel.
var<private> isLeaving: bool;
var<private> ownQueue: u32;
// Where the thread's sample lies in the pool, in rows of four words. This is what the queues hold.
var<private> stateRow: u32;

// The compiler replaces calls to these.
fn setOwnQueue() {}
fn loadState() {}
fn storeStateAndQueue() {}

// The queues come first in the pool. Then each sample's words lie together, because the queues shuffle the samples.
fn poolWord(address: u32) -> u32 {
  return work.pool[4 * stateRow + address];
}

fn setPoolWord(address: u32, word: u32) {
  work.pool[4 * stateRow + address] = word;
}

fn enqueue(queue: u32) {
  let position = atomicAdd(&work.queues[queue].tail, 1);
  work.pool[queue * work.turns.poolSize + position % work.turns.poolSize] = stateRow;
}

// Gives the thread a sample, if that many are waiting. No kernel adds to its own queue, so both its ends stand still
// during the turn, and it is the next kernel that moves the head on.
fn takeTurn(thread: u32) -> bool {
  let head = work.queues[ownQueue].head;
  let tail = atomicLoad(&work.queues[ownQueue].tail);
  if thread == 0 {
    let previous = &work.queues[(ownQueue + work.turns.queueCount - 1) % work.turns.queueCount];
    previous.head = previous.nextHead;
    work.queues[ownQueue].nextHead = tail;
    work.turns.count++;
    if tail != head { work.turns.lastBusy = work.turns.count; }
  }
  if thread >= tail - head { return false; }
  stateRow = work.pool[ownQueue * work.turns.poolSize + (head + thread) % work.turns.poolSize];
  return true;
}

@compute @workgroup_size(64)
fn traverse(@builtin(global_invocation_id) id: vec3u) {
  var query: RayQuery;
  setOwnQueue();
  if !takeTurn(id.x) { return; }
  loadState();
  beginTrace(&query);
  while nextCandidate(&query, foldedFlags(&query)) { runCandidateStages(); }
  runSteps();
  storeStateAndQueue();
  atomicAdd(&diagnostics.rays, raysTraced);
}

@compute @workgroup_size(64)
fn runStage(@builtin(global_invocation_id) id: vec3u) {
  setOwnQueue();
  if !takeTurn(id.x) { return; }
  // The first turn is ray generation's, and fills the pool.
  if ownQueue == 0 && work.queues[0].head == 0 {
    stateRow = work.turns.firstRow + id.x * work.turns.stateRows;
    nextStep = STEP_NEXT_SAMPLE;
    leavePixel();
  } else {
    loadState();
  }
  while !isLeaving { runSteps(); }
  storeStateAndQueue();
  if raysTraced != 0 { atomicAdd(&diagnostics.rays, raysTraced); }
}
