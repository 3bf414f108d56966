// Runs before each kernel of the staged schedule: it takes all that waits in the next queue, and sizes the dispatch.
import super::bindings::work;

@group(0) @binding(5) var<storage, read_write> groupCounts: vec3u;

@compute @workgroup_size(1)
fn beginTurn() {
  work.turn.queue = work.turn.number % work.turn.queueCount;
  work.turn.number++;
  work.turn.taken = atomicExchange(&work.waiting[work.turn.queue], 0);
  if work.turn.taken > 0 { work.turn.lastBusy = work.turn.number; }
  groupCounts = vec3u((work.turn.taken + 63) / 64, 1, 1);
}
