// The probe is the instrumented kernel that the debugger runs. Nothing in this folder reaches any other kernel.
// `engine/inspect/probe-memory.ts` writes these settings and reads the words after them.
import rayscope::runtime::bindings::work;

const MODE_CAPTURE = 1u;
const MODE_SURVEY = 2u;
const MODE_COUNT = 4u;
const MODE_REVERSE = 8u;
const MODE_FILTER = 16u;

const SEARCH_NON_FINITE = 1u;
const SEARCH_ASSERTION = 2u;
const SEARCH_INVALID_RAY = 3u;
const SEARCH_FAULT = 4u;

// A condition on one word of a payload.
struct Watch {
  payloadType: u32,
  word: u32,
  // 0 for u32 and bool, 1 for i32, 2 for f32.
  scalar: u32,
  value: u32,
  // Which of less (1), equal (2), greater (4) and unordered (8) meet it.
  orders: u32,
}

// A pattern of light paths as a position automaton: a state is a set of positions, one bit each.
struct PathPattern {
  start: u32,
  accepting: u32,
  // The positions of D, S and L.
  letters: array<u32, 3>,
  follow: array<u32, 32>,
}

struct ProbeSettings {
  mode: u32,
  search: u32,
  rayGeneration: u32,
  // The first of the two layers of the film that a survey fills.
  layer: u32,
  // The first counter of each kind, after those by place.
  stageCountsAt: u32,
  surfaceCountsAt: u32,
  // Addresses in `work.words`, after the counters.
  logAt: u32,
  framesAt: u32,
  watchCount: u32,
  watches: array<Watch, 32>,
  pattern: PathPattern,
}

// Copies of the two settings that are tested all over the kernel.
var<private> modes: u32;
var<private> searchKind: u32;

fn readSettings() {
  modes = work.settings.mode;
  searchKind = work.settings.search;
}

fn hasMode(mode: u32) -> bool {
  return (modes & mode) != 0;
}

// A counter is two words, low then high, as a picture's boxes overflow one.
fn count(counter: u32, amount: u32) {
  if hasMode(MODE_COUNT) && atomicAdd(&work.words[2 * counter], amount) + amount < amount {
    atomicAdd(&work.words[2 * counter + 1], 1);
  }
}

fn countLargest(counter: u32, value: u32) {
  if hasMode(MODE_COUNT) { atomicMax(&work.words[2 * counter], value); }
}
