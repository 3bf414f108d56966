// Everything that the host binds. `engine/tracer/scene-tables.ts` gives the layout of the tables.

struct SceneUniforms {
  eye: vec3f,
  orthographic: u32,
  // `right` and `up` reach the film's edges: at distance 1 in perspective, in metres otherwise.
  right: vec3f,
  time: f32,
  up: vec3f,
  lightCount: u32,
  forward: vec3f,
  instanceCount: u32,
  zenith: vec3f,
  root: u32,
  horizon: vec3f,
  instanceRow: u32,
  ground: vec3f,
  geometryRow: u32,
  materialRow: u32,
  textureRow: u32,
  lightRow: u32,
  hitRow: u32,
  missRow: u32,
  callableRow: u32,
  // The callable records end here, and the environment's sums begin.
  endRow: u32,
  lightTreeRow: u32,
  background: vec4f,
  lensRadius: f32,
  focusDistance: f32,
  rowCount: u32,
  mapCells: vec2u,
  mapIntensity: f32,
  mapRotation: f32,
  sunRow: u32,
  sunCount: u32,
  lightLeaves: u32,
  triangleRuns: u32,
  // Of the environment's map, among it and the suns.
  mapChance: f32,
  // The light tree gets its whole share of shadow rays where its importance times this is 1, and at least `treeFloor`.
  treeUrgency: f32,
  treeFloor: f32,
  worldOffset: vec3f,
}

// The work of one dispatch. Pixels are counted in tiles, so that neighbouring threads trace neighbouring rays.
struct Batch {
  size: vec2u,
  seed: u32,
  sampleBudget: u32,
  firstPixel: u32,
  pixelCount: u32,
  firstSample: u32,
  endSample: u32,
  // The film may hold only a part of the picture, which starts at this pixel.
  corner: vec2u,
  pictureSize: vec2u,
}

// A ring of places in the staged schedule's pool. `head` and `tail` count all that was ever taken and added.
struct Queue {
  head: u32,
  nextHead: u32,
  tail: atomic<u32>,
}

struct Turns {
  poolSize: u32,
  queueCount: u32,
  firstRow: u32,
  stateRows: u32,
  // How many kernels have had their turn, and the last of them that found work.
  count: u32,
  lastBusy: u32,
}

struct Work {
  nextPixel: atomic<u32>,
  @if(PROBE) settings: super::probe::memory::ProbeSettings,
  @if(STAGED) turns: Turns,
  @if(STAGED) queues: array<Queue, 1024>,
  // Brings the pool to a multiple of 32 bytes, so that a sample's words can move four at a time.
  @if(STAGED) padding: u32,
  @if(STAGED) pool: array<u32>,
  @elif(PROBE) words: array<atomic<u32>>,
  @else frames: array<u32>,
}

// The first fault at one place in the source, and how many followed it.
struct Fault {
  count: atomic<u32>,
  kind: u32,
  value: u32,
  stage: u32,
  pixel: u32,
  sample: u32,
}

struct Diagnostics {
  rays: atomic<u32>,
  faults: array<Fault>,
}

@group(0) @binding(0) var<storage, read> nodes: array<vec4u>;
@group(0) @binding(1) var<storage, read> triangles: array<vec4u>;
@group(0) @binding(2) var<storage, read> vertexData: array<u32>;
@group(0) @binding(3) var<storage, read> tables: array<vec4u>;
@group(0) @binding(4) var<storage, read> userData: array<u32>;
@group(0) @binding(5) var<storage, read_write> film: array<vec4f>;
@group(0) @binding(6) var<storage, read_write> work: Work;
@group(0) @binding(7) var<storage, read_write> diagnostics: Diagnostics;
@group(0) @binding(8) var<uniform> scene: SceneUniforms;
@group(0) @binding(9) var<uniform> batch: Batch;
@group(0) @binding(10) var<uniform> paramWords: array<vec4u, 256>;
@group(0) @binding(11) var srgbAtlas: texture_2d_array<f32>;
@group(0) @binding(12) var linearAtlas: texture_2d_array<f32>;
@group(0) @binding(13) var environmentMap: texture_2d<f32>;
@group(0) @binding(14) var albedoTable: texture_3d<f32>;
// Linear. It repeats across, and clamps down and in depth.
@group(0) @binding(15) var smoothly: sampler;

fn floatRow(row: u32) -> vec4f {
  return bitcast<vec4f>(tables[row]);
}

fn tableWord(row: u32, index: u32) -> u32 {
  return tables[row + index / 4][index % 4];
}

fn paramWord(address: u32) -> u32 {
  return paramWords[address / 4][address % 4];
}

fn userWord(address: u32) -> u32 {
  return userData[address];
}
