// A thread's current sample: where it comes from, what it may still spend, and how it reaches the film.
import super::bindings::{batch, diagnostics, film, work};
import super::ray::isFinite;

const TILE_SIZE = vec2u(8, 4);
const TILE_PIXELS = TILE_SIZE.x * TILE_SIZE.y;

// The order of `FAULT_KINDS` in `engine/compiler/faults.ts`.
const FAULT_BUDGET = 0u;
const FAULT_RAY = 1u;
const FAULT_FLAGS = 2u;
const FAULT_RECURSION = 3u;
const FAULT_CALLABLE_DEPTH = 4u;
const FAULT_HIT_INDEX = 5u;
const FAULT_MISS_INDEX = 6u;
const FAULT_CALLABLE_INDEX = 7u;
const FAULT_PAYLOAD = 8u;
const FAULT_RESULT = 9u;
const FAULT_HIT_KIND = 10u;
const FAULT_HIT_GROUP = 11u;

// A pass through a loop costs 1.
const TRACE_COST = 64u;

// x in the low half and y in the high one.
var<private> samplePixel: u32;
var<private> sampleNumber: u32;
// Negative once the sample has failed, which ends every loop and trace that is left in it. Its bits then say where
// and how, so that the many places that can fail need little code, and no register.
var<private> budget: i32;
var<private> faultValue: u32;
var<private> raysTraced: u32;
// Only for naming the stage in a fault.
@per_invocation var<private> currentStage: u32;

fn pixelPosition() -> vec2u {
  return vec2u(samplePixel & 0xffff, samplePixel >> 16);
}

// Makes the next call of `beginSample` take a new pixel.
fn leavePixel() {
  sampleNumber = batch.endSample - 1;
}

// One thread takes all of a pixel's samples, in order, so that their sum does not depend on how work is batched.
// Returns false when the batch is done.
fn beginSample() -> bool {
  if hasFailed() { reportFault(); }
  budget = i32(batch.sampleBudget);
  sampleNumber++;
  while sampleNumber == batch.endSample {
    let taken = atomicAdd(&work.nextPixel, 1);
    if taken >= batch.pixelCount {
      atomicAdd(&diagnostics.rays, raysTraced);
      return false;
    }
    let index = batch.firstPixel + taken;
    let tile = index / TILE_PIXELS;
    let columns = (batch.size.x + TILE_SIZE.x - 1) / TILE_SIZE.x;
    let position = vec2u(tile % columns, tile / columns) * TILE_SIZE + vec2u(index, index / TILE_SIZE.x) % TILE_SIZE;
    samplePixel = position.x | (position.y << 16);
    if all(position < batch.size) { sampleNumber = batch.firstSample; }
  }
  return true;
}

fn hasFailed() -> bool {
  return budget < 0;
}

// Ends the sample. `place` is an index into the compiler's list of places in the source.
fn fail(place: u32, kind: u32, value: u32) {
  @if(PROBE) if !hasFailed() { super::probe::events::noteFault(place, kind, value); }
  faultValue = select(value, faultValue, hasFailed());
  budget = select(bitcast<i32>(0x80000000 | (currentStage << 20) | (kind << 16) | place), budget, hasFailed());
}

fn reportFault() {
  let bits = bitcast<u32>(budget);
  let kind = (bits >> 16) & 15;
  let fault = &diagnostics.faults[bits & 0xffff];
  if atomicAdd(&fault.count, 1) == 0 {
    fault.kind = kind;
    fault.value = faultValue;
    fault.stage = (bits >> 20) & 0x7ff;
    fault.pixel = samplePixel + (batch.corner.x | (batch.corner.y << 16));
    fault.sample = sampleNumber;
  }
  // Other samples would likely run out too, and together they could hang the GPU: hand out no more pixels.
  if kind == FAULT_BUDGET {
    atomicMax(&work.nextPixel, batch.pixelCount);
    leavePixel();
  }
}

// Returns whether the sample may go on.
fn spend(place: u32, cost: u32) -> bool {
  if budget < i32(cost) {
    fail(place, FAULT_BUDGET, 0);
    return false;
  }
  budget -= i32(cost);
  return true;
}

// Layer 0 is the picture. A failed sample adds nothing, so it cannot spoil the others.
fn addToFilm(place: u32, layer: u32, value: vec4f) {
  if !isFinite(value) { fail(place, FAULT_RESULT, layer); }
  @if(PROBE) if super::probe::log::isCapturing() { return; }
  if hasFailed() { return; }
  let position = pixelPosition();
  film[(layer * batch.size.y + position.y) * batch.size.x + position.x] += value;
}
