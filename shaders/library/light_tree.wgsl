// Picks among thousands of lamps and glowing triangles by their power over the square of their distance (Estevez and
// Kulla 2018, without orientation). `engine/tracer/light-tree.ts` builds the tree: node n has the children 2n and
// 2n + 1, and the leaves start at `scene.lightLeaves`.
import rayscope::runtime::bindings::{scene, tableWord, tables};
import super::sampling::reuse;

// Emitters are numbered: first the scene's lights, then runs of glowing triangles.
const NO_EMITTER = 0xffffffffu;

struct LightNode {
  centre: vec3f,
  radius: f32,
  // A share of the whole tree's.
  power: f32,
  hasAreaLight: bool,
}

struct TriangleRun {
  instance: u32,
  geometry: u32,
  first: u32,
  count: u32,
}

struct Pick {
  emitter: u32,
  chance: f32,
  // What is left of the number that picked it.
  u: f32,
}

fn lightNode(node: u32) -> LightNode {
  let row = tables[scene.lightTreeRow + node];
  return LightNode(bitcast<vec3f>(row.xyz), bitcast<f32>(row.w & 0x7fff0000), bitcast<f32>(row.w << 16), row.w >= 0x80000000);
}

fn triangleRun(emitter: u32) -> TriangleRun {
  let row = tables[scene.lightTreeRow + 2 * scene.lightLeaves + emitter - scene.lightCount];
  return TriangleRun(row.x, row.y, row.z, row.w);
}

// Each leaf's emitter, then each emitter's leaf.
fn lightLink(index: u32) -> u32 {
  return tableWord(scene.lightTreeRow + 2 * scene.lightLeaves + scene.triangleRuns, index);
}

fn emitterOfLeaf(node: u32) -> u32 {
  return lightLink(node - scene.lightLeaves);
}

fn importance(node: u32, point: vec3f) -> f32 {
  let light = lightNode(node);
  // Within a cluster, distance to its centre says little.
  return light.power / max(max(dot(point - light.centre, point - light.centre), light.radius * light.radius), 1e-30);
}

fn secondChildChance(node: u32, point: vec3f) -> f32 {
  let second = importance(2 * node + 1, point);
  return second / max(importance(2 * node, point) + second, 1e-37);
}

fn pickEmitter(point: vec3f, u: f32) -> Pick {
  var pick = Pick(0, 1, u);
  var node = 1u;
  while node < scene.lightLeaves {
    let second = secondChildChance(node, point);
    let isSecond = pick.u < second;
    let chance = select(1 - second, second, isSecond);
    pick.u = reuse(pick.u, select(second, 0, isSecond), chance);
    pick.chance *= chance;
    node = 2 * node + u32(isSecond);
  }
  pick.emitter = emitterOfLeaf(node);
  return pick;
}

// That pickEmitter picks it.
fn emitterChance(emitter: u32, point: vec3f) -> f32 {
  var chance = 1.0;
  for (var node = lightLink(scene.lightLeaves + emitter); node > 1; node /= 2) {
    let second = secondChildChance(node / 2, point);
    chance *= select(1 - second, second, node % 2 == 1);
  }
  return chance;
}

// The run that holds a triangle, or NO_EMITTER. Runs are in the order of their triangles.
fn emitterOfTriangle(instance: u32, geometry: u32, primitive: u32) -> u32 {
  var low = scene.lightCount;
  var high = low + scene.triangleRuns;
  while low < high {
    let middle = (low + high) / 2;
    let run = triangleRun(middle);
    let isOwn = run.instance == instance && run.geometry == geometry;
    if isOwn && primitive - run.first < run.count { return middle; }
    let isBefore = select(select(run.instance < instance, run.geometry < geometry, run.instance == instance), run.first < primitive, isOwn);
    if isBefore { low = middle + 1; } else { high = middle; }
  }
  return NO_EMITTER;
}

// The next leaf, from `start` on, whose sphere or rectangle a ray may meet; or 0. Go on from nodeAfter(leaf).
fn nextAreaLight(start: u32, origin: vec3f, direction: vec3f) -> u32 {
  var node = start;
  while node != 0 {
    let light = lightNode(node);
    if !light.hasAreaLight || length(cross(light.centre - origin, direction)) > light.radius { node = nodeAfter(node); }
    else if node < scene.lightLeaves { node *= 2; }
    else { break; }
  }
  return node;
}

// The first node that is not under this one, or 0 after the last.
fn nodeAfter(node: u32) -> u32 {
  let next = (node + 1) >> countOneBits(node & ~(node + 1));
  return select(next, 0, next == 1);
}
