// The log of one captured sample, and the search that watches the same events in every sample of a survey.
//
// An entry is gathered in private memory and copied out by one loop. A GPU's compiler inlines every call, and a store
// to a buffer for each word would make a kernel that takes a software driver a minute to compile.
import rayscope::runtime::bindings::work;
import rayscope::runtime::ray::isFinite;
import super::memory::{MODE_CAPTURE, SEARCH_NON_FINITE, Watch, hasMode, searchKind};

// The order of `ENTRIES` in `engine/inspect/read-log.ts`, which gives the words of each.
const LOG_STAGE = 0u;
const LOG_STAGE_END = 1u;
const LOG_TRACE = 2u;
const LOG_CALL = 3u;
const LOG_RETURN = 4u;
const LOG_QUERY = 5u;
const LOG_CANDIDATE = 6u;
const LOG_CANDIDATE_END = 7u;
const LOG_QUERY_COMMIT = 8u;
const LOG_OUTCOME = 9u;
const LOG_REPORT = 10u;
const LOG_REPORT_END = 11u;
const LOG_PRINT = 12u;
const LOG_ASSERT = 13u;
const LOG_BOUNCE = 14u;
const LOG_LIGHT = 15u;

// What is written ahead of the entries when the sample ends. A position is the log's length at that moment, or 0.
struct LogHeader {
  length: u32,
  matchPosition: u32,
  faultPosition: u32,
  // The fault's place, kind, value and stage.
  fault: vec4u,
}
// Those, and the sample's result.
const LOG_HEADER_WORDS = 11u;

var<private> header: LogHeader;
// The compiler lengthens it to hold the largest value that is logged.
var<private> entry: array<u32, 32>;
var<private> entryLength: u32;
var<private> entryMatches: bool;

fn isCapturing() -> bool {
  return hasMode(MODE_CAPTURE);
}

fn beginEntry(kind: u32, subject: u32) {
  entryLength = 0;
  entryMatches = false;
  logWord(kind);
  logWord(subject);
}

fn logWord(word: u32) {
  entry[entryLength] = word;
  entryLength++;
}

fn logFloat(value: f32) {
  logWord(bitcast<u32>(value));
}

fn logVector(value: vec3f) {
  logFloat(value.x);
  logFloat(value.y);
  logFloat(value.z);
}

fn copyOut(offset: u32) {
  if !isCapturing() { return; }
  let first = work.settings.logAt + offset;
  let end = min(first + entryLength, work.settings.framesAt);
  for (var address = first; address < end; address++) { atomicStore(&work.words[address], entry[address - first]); }
}

fn endEntry() {
  copyOut(LOG_HEADER_WORDS + header.length);
  header.length += entryLength;
  noteMatchIf(entryMatches);
}

fn endLog(result: vec4f) {
  beginEntry(header.length, header.matchPosition);
  logWord(header.faultPosition);
  for (var i = 0; i < 4; i++) { logWord(header.fault[i]); }
  for (var i = 0; i < 4; i++) { logFloat(result[i]); }
  copyOut(0);
}

// Marks the event that was logged last, if it is the first to meet the search.
fn noteMatchIf(matches: bool) {
  header.matchPosition = select(header.matchPosition, header.length, matches & (header.matchPosition == 0));
}

fn searchFloats(values: vec4f) {
  entryMatches |= (searchKind == SEARCH_NON_FINITE) & !isFinite(values);
}

// The compiler logs a value of any type by calling these two for its words, then `endValue`.
fn valueWord(offset: u32, word: u32) {
  entry[entryLength + offset] = word;
}

fn valueFloat(offset: u32, value: f32) {
  valueWord(offset, bitcast<u32>(value));
  searchFloats(vec4f(value));
}

fn endValue(words: u32) {
  entryLength += words;
}

// Tests the value that was just logged, which is a payload of that type.
fn watchPayload(payloadType: u32, words: u32) {
  for (var i = 0u; i < work.settings.watchCount; i++) {
    let watch = work.settings.watches[i];
    let word = entry[entryLength - words + watch.word];
    entryMatches |= (watch.payloadType == payloadType) & ((orderOf(word, watch) & watch.orders) != 0);
  }
}

fn orderOf(word: u32, watch: Watch) -> u32 {
  let a = sortKey(word, watch.scalar);
  let b = sortKey(watch.value, watch.scalar);
  let isNan = (watch.scalar == 2) & ((word << 1) > 0xff000000);
  return select(select(select(4u, 2u, a == b), 1u, a < b), 8u, isNan);
}

// An unsigned number that sorts as the scalar does.
fn sortKey(word: u32, scalar: u32) -> u32 {
  let magnitude = word & 0x7fffffff;
  let ofFloat = select(0x80000000 - magnitude, 0x80000000 + magnitude, word == magnitude);
  return select(word ^ (scalar << 31), ofFloat, scalar == 2);
}
