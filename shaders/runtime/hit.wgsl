// What a ray met, and the way from there to its ids and transforms.
import super::bindings::{floatRow, scene, tables, triangles};
import super::ray::{HIT_KIND_TRIANGLE_BACK_FACE, HIT_KIND_TRIANGLE_FRONT_FACE};

// The kinds of link in `engine/accel/node-format.ts`. Every node's link is below LINK_BOX.
const LINK_BOX = 0x10000000u;
const LINK_INSTANCE = 0x20000000u;
const LINK_LEAVE_INSTANCE = 0x30000000u;
const LINK_END = 0x40000000u;
const LINK_PAIR = 0x80000000u;
const LINK_INDEX = 0x0fffffffu;

// A leaf's row is a multiple of four, which frees two bits of its link.
const LEAF_ROW = 0x0ffffffcu;
const LEAF_SECOND_TRIANGLE = 1u;
const LEAF_COUNTERCLOCKWISE = 2u;

const NO_LEAF = 0u;
const NO_INSTANCE = 0xffffffffu;

// The bits above a surface's mask.
const SURFACE_OPAQUE = 0x100u;
const SURFACE_CULL_DISABLED = 0x200u;
const SURFACE_FLIPPED = 0x400u;

// Its fields are internal, but for t. It is small because traversal keeps it in registers.
struct Hit {
  t: f32,
  leaf: u32,
  // The instance that the ray had entered. Merged triangles have none, and lie in world space.
  entered: u32,
  // The weights of the leaf's corners b and c. For a procedural hit, x is its kind.
  weights: vec2f,
}

// One geometry of one instance.
struct SurfaceRecord {
  instance: u32,
  geometry: u32,
  bits: u32,
  tableOffset: u32,
  material: u32,
  geometryRow: u32,
  firstPrimitive: u32,
  instanceId: u32,
}

fn surfaceRecord(surface: u32) -> SurfaceRecord {
  let a = tables[2 * surface];
  let b = tables[2 * surface + 1];
  return SurfaceRecord(a.x, a.y, a.z, a.w, b.x, scene.geometryRow + 2 * b.y, b.z, b.w);
}

fn instanceRow(instance: u32) -> u32 {
  return scene.instanceRow + 6 * instance;
}

fn instanceRoot(instance: u32) -> u32 {
  return tables[instanceRow(instance) + 3].w;
}

fn instanceFirstSurface(instance: u32) -> u32 {
  return tables[instanceRow(instance) + 4].w;
}

// The mask, and above it the number of geometries.
fn instanceBits(instance: u32) -> u32 {
  return tables[instanceRow(instance) + 5].w;
}

fn instanceToWorld(instance: u32) -> mat4x3f {
  let row = instanceRow(instance);
  return transpose(mat3x4f(floatRow(row), floatRow(row + 1), floatRow(row + 2)));
}

// Without the translation: subtracting that first keeps more digits far from the origin.
fn directionToInstance(instance: u32) -> mat3x3f {
  let row = instanceRow(instance) + 3;
  return transpose(mat3x3f(floatRow(row).xyz, floatRow(row + 1).xyz, floatRow(row + 2).xyz));
}

fn pointToInstance(instance: u32, point: vec3f) -> vec3f {
  return directionToInstance(instance) * (point - instanceToWorld(instance)[3]);
}

fn worldToInstance(instance: u32) -> mat4x3f {
  let linear = directionToInstance(instance);
  return mat4x3f(linear[0], linear[1], linear[2], pointToInstance(instance, vec3f()));
}

fn isTriangle(hit: Hit) -> bool {
  @if(BOXES) return hit.leaf >= LINK_PAIR;
  @else return true;
}

fn isInstanced(hit: Hit) -> bool {
  @if(INSTANCES) return hit.entered != NO_INSTANCE;
  @else return false;
}

fn isSecondTriangle(hit: Hit) -> bool {
  return (hit.leaf & LEAF_SECOND_TRIANGLE) != 0;
}

fn leafIds(hit: Hit) -> vec4u {
  return triangles[(hit.leaf & LEAF_ROW) + 3];
}

// The corners a, b, c and d, as columns.
fn leafCorners(hit: Hit) -> mat4x3f {
  let row = hit.leaf & LEAF_ROW;
  return transpose(
    mat3x4f(bitcast<vec4f>(triangles[row]), bitcast<vec4f>(triangles[row + 1]), bitcast<vec4f>(triangles[row + 2])));
}

fn surfaceOfHit(hit: Hit) -> u32 {
  var surface = leafIds(hit).x;
  if isInstanced(hit) { surface += instanceFirstSurface(hit.entered); }
  return surface;
}

fn hitSurface(hit: Hit) -> SurfaceRecord {
  return surfaceRecord(surfaceOfHit(hit));
}

fn hitPrimitive(hit: Hit) -> u32 {
  let ids = leafIds(hit);
  return select(ids.y, ids.z, isSecondTriangle(hit));
}

fn isFrontFace(hit: Hit, surfaceBits: u32) -> bool {
  return ((hit.leaf & LEAF_COUNTERCLOCKWISE) != 0) != ((surfaceBits & SURFACE_FLIPPED) != 0);
}

fn kindOfHit(hit: Hit) -> u32 {
  if !isTriangle(hit) { return u32(hit.weights.x); }
  return select(HIT_KIND_TRIANGLE_BACK_FACE, HIT_KIND_TRIANGLE_FRONT_FACE, isFrontFace(hit, hitSurface(hit).bits));
}

// The weights of the triangle's own vertices 1 and 2, which pairing had rotated.
fn hitBarycentrics(hit: Hit) -> vec2f {
  let second = isSecondTriangle(hit);
  let others = select(hit.weights, hit.weights.yx, second);
  let apex = max(1 - others.x - others.y, 0);
  let apexCorner = (leafIds(hit).w >> select(0u, 2u, second)) & 3;
  return select(select(others, vec2f(apex, others.x), apexCorner == 1), vec2f(others.y, apex), apexCorner == 2);
}

// Settles equal distances, so that no result depends on the shape of the tree.
fn winsTie(hit: Hit, other: Hit) -> bool {
  let a = hitSurface(hit);
  let b = hitSurface(other);
  if a.instance != b.instance { return a.instance < b.instance; }
  if a.geometry != b.geometry { return a.geometry < b.geometry; }
  return hitPrimitive(hit) <= hitPrimitive(other);
}
