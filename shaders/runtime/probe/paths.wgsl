// Follows the light path that a sample is on, in Heckbert's notation.
import rayscope::runtime::bindings::work;
import super::log::{LOG_BOUNCE, LOG_LIGHT, beginEntry, endEntry, logVector, logWord};
import super::memory::{MODE_FILTER, hasMode};

const LETTER_LIGHT = 2u;

struct PathSoFar {
  // The state of the filter's pattern.
  positions: u32,
  // A 1, then a bit for each of the first 31 bounces.
  bounces: u32,
}

struct Path {
  // Up to the latest hit, and with that hit's own bounce. A second mark at one hit replaces the first, so that a stage
  // can branch.
  arriving: PathSoFar,
  leaving: PathSoFar,
  length: u32,
}

var<private> path: Path;

fn beginPath() {
  let eye = PathSoFar(work.settings.pattern.start, 1);
  path = Path(eye, eye, 0);
}

// A ray that only asks whether something is in the way starts no new segment.
fn extendPath(flags: u32) {
  if (flags & (RAY_FLAG_SKIP_CLOSEST_HIT_SHADER | RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH)) != 0 { return; }
  path.arriving = path.leaving;
  path.length++;
}

fn positionsAfter(positions: u32, letter: u32) -> u32 {
  var next = 0u;
  for (var rest = positions; rest != 0; rest &= rest - 1) {
    next |= work.settings.pattern.follow[firstTrailingBit(rest)];
  }
  return next & work.settings.pattern.letters[letter];
}

fn noteBounce(place: u32, letter: u32) {
  let before = path.arriving.bounces;
  let bounces = select((before << 1) | letter, before, before >= 0x80000000);
  path.leaving = PathSoFar(positionsAfter(path.arriving.positions, letter), bounces);
  beginEntry(LOG_BOUNCE, place);
  logWord(bounces);
  endEntry();
}

fn noteLight(place: u32, radiance: vec3f) -> vec3f {
  let accepted = positionsAfter(path.leaving.positions, LETTER_LIGHT) & work.settings.pattern.accepting;
  let passes = !hasMode(MODE_FILTER) || accepted != 0;
  if any(radiance != vec3f()) {
    beginEntry(LOG_LIGHT, place);
    logVector(radiance);
    logWord(path.leaving.bounces);
    logWord(u32(passes));
    endEntry();
  }
  return select(vec3f(), radiance, passes);
}
