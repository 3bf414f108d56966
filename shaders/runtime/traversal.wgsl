// The one traversal. It calls no stage: it stops at each candidate that needs one, and whoever drives it decides.
import constants::STACK_SIZE;
import super::bindings::{nodes, scene, triangles};
import super::hit::{
  Hit, LEAF_COUNTERCLOCKWISE, LEAF_ROW, LEAF_SECOND_TRIANGLE, LINK_BOX, LINK_END, LINK_INDEX, LINK_INSTANCE,
  LINK_LEAVE_INSTANCE, LINK_PAIR, NO_INSTANCE, NO_LEAF, SURFACE_CULL_DISABLED, SURFACE_OPAQUE, directionToInstance,
  hitSurface, instanceBits, instanceRoot, isFrontFace, pointToInstance, winsTie
};
import super::probe::events::{RayProbe, noteNode, notePair};
import super::probe::memory::{MODE_REVERSE, hasMode};
import super::triangle_test::{edgeSides, edgeWeight, ownsEdges, straddlesOrigin};

// The box test's rounding grows with distance. Boxes are padded for the part that grows with their coordinates.
const FAR_SLACK = 1.000001f;
// Stands in for a zero in a direction, as a share of its largest component.
const SMALLEST_SLOPE = 0x1p-60f;

// A ray in the current space, in the forms that the box and triangle tests want.
struct PreparedRay {
  inverse: vec3f,
  // t at the planes through the space's origin.
  originT: vec3f,
  // The axes, turned so that the last is the direction's longest; the origin and shear are in that order.
  axes: vec3u,
  origin: vec3f,
  shear: vec3f,
}

// Its fields are internal.
struct RayQuery {
  ray: Ray,
  flags: u32,
  mask: u32,
  prepared: PreparedRay,
  entered: u32,
  committed: Hit,
  candidate: Hit,
  link: u32,
  waiting: u32,
  stack: array<u32, STACK_SIZE>,
  @if(PROBE) probe: RayProbe,
}

fn prepareRay(origin: vec3f, direction: vec3f) -> PreparedRay {
  let size = abs(direction);
  let longest = max(max(size.x, size.y), size.z);
  let magnitudes = 1 / max(size, vec3f(longest * SMALLEST_SLOPE));
  let inverse = select(magnitudes, -magnitudes, direction < vec3f());

  let alongX = size.x == longest;
  let alongY = size.y == longest;
  let turned = turnAxes(direction, alongX, alongY);
  let depthScale = turnAxes(inverse, alongX, alongY).z;
  let axes = select(select(vec3u(0, 1, 2), vec3u(2, 0, 1), alongY), vec3u(1, 2, 0), alongX);
  let shear = vec3f(-turned.xy * depthScale, depthScale);
  return PreparedRay(inverse, -origin * inverse, axes, turnAxes(origin, alongX, alongY), shear);
}

fn turnAxes(v: vec3f, alongX: bool, alongY: bool) -> vec3f {
  return select(select(v, v.zxy, alongY), v.yzx, alongX);
}

fn beginQuery(query: ptr<function, RayQuery>, flags: u32, mask: u32, ray: Ray) {
  query.ray = ray;
  query.flags = flags;
  query.mask = mask & 0xff;
  query.prepared = prepareRay(ray.origin, ray.direction);
  query.entered = NO_INSTANCE;
  query.committed = Hit(min(ray.tMax, RAY_T_MAX), NO_LEAF, NO_INSTANCE, vec2f());
  query.link = select(scene.root, LINK_END, query.mask == 0);
  query.stack[0] = LINK_END;
  query.waiting = 1;
}

fn endQuery(query: ptr<function, RayQuery>) {
  query.link = LINK_END;
}

fn hasEnded(query: ptr<function, RayQuery>) -> bool {
  return query.link == LINK_END;
}

fn hasHit(query: ptr<function, RayQuery>) -> bool {
  return query.committed.leaf != NO_LEAF;
}

fn commit(query: ptr<function, RayQuery>, hit: Hit, flags: u32) {
  query.committed = hit;
  if (flags & RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH) != 0 { endQuery(query); }
}

fn push(query: ptr<function, RayQuery>, link: u32) {
  query.stack[query.waiting] = link;
  query.waiting++;
}

fn pop(query: ptr<function, RayQuery>) {
  query.waiting--;
  query.link = query.stack[query.waiting];
}

// Where the ray enters and leaves a box, within its own interval.
fn boxInterval(query: ptr<function, RayQuery>, centre: vec3f, halfSize: vec3f) -> vec2f {
  let middle = fma(centre, query.prepared.inverse, query.prepared.originT);
  let reach = abs(query.prepared.inverse);
  let near = fma(-halfSize, reach, middle);
  let far = fma(halfSize, reach, middle);
  return vec2f(
    max(max(near.x, near.y), max(near.z, query.ray.tMin)),
    min(min(far.x, far.y), min(far.z, query.committed.t)) * FAR_SLACK);
}

fn visitNode(query: ptr<function, RayQuery>, flags: u32) {
  let left = nodes[query.link];
  let right = nodes[query.link + 1];
  let sizes = nodes[query.link + 2].xyz;
  let leftSpan = boxInterval(query, bitcast<vec3f>(left.xyz), bitcast<vec3f>(sizes));
  let rightSpan = boxInterval(query, bitcast<vec3f>(right.xyz), bitcast<vec3f>(sizes << vec3u(16)));
  let meetsLeft = leftSpan.x <= leftSpan.y;
  let meetsRight = rightSpan.x <= rightSpan.y;
  @if(PROBE) noteNode(query);
  // A ray that any hit will end goes far first: the boxes round its origin mostly hold the surface that it is leaving.
  let endsAtAnyHit = (flags & RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH) != 0;
  var prefersLeft = select(leftSpan.x <= rightSpan.x, leftSpan.y >= rightSpan.y, endsAtAnyHit);
  // The opposite order is as legal, and shows up any-hit stages that depend on it.
  @if(PROBE) prefersLeft = prefersLeft != hasMode(MODE_REVERSE);
  let leftFirst = meetsLeft & (!meetsRight | prefersLeft);
  query.link = select(right.w, left.w, leftFirst);
  if meetsLeft & meetsRight { push(query, select(left.w, right.w, leftFirst)); }
  if !(meetsLeft | meetsRight) { pop(query); }
}

// The ray's flags beat the instance's and the geometry's, which the host has already combined.
fn isOpaque(surfaceBits: u32, flags: u32) -> bool {
  @if(NON_OPAQUE) let opaque = (surfaceBits & SURFACE_OPAQUE) != 0;
  @else let opaque = true;
  return (opaque | ((flags & RAY_FLAG_FORCE_OPAQUE) != 0)) & ((flags & RAY_FLAG_FORCE_NON_OPAQUE) == 0);
}

fn isCulled(query: ptr<function, RayQuery>, surfaceBits: u32, flags: u32) -> bool {
  @if(MASKS) if (surfaceBits & query.mask) == 0 { return true; }
  return (flags & select(RAY_FLAG_CULL_NON_OPAQUE, RAY_FLAG_CULL_OPAQUE, isOpaque(surfaceBits, flags))) != 0;
}

fn isFaceCulled(hit: Hit, surfaceBits: u32, flags: u32) -> bool {
  let face = select(
    RAY_FLAG_CULL_BACK_FACING_TRIANGLES, RAY_FLAG_CULL_FRONT_FACING_TRIANGLES, isFrontFace(hit, surfaceBits));
  return ((flags & face) != 0) & ((surfaceBits & SURFACE_CULL_DISABLED) == 0);
}

fn isCloser(query: ptr<function, RayQuery>, hit: Hit) -> bool {
  if hit.t == query.committed.t { return hasHit(query) && winsTie(hit, query.committed); }
  return hit.t < query.committed.t;
}

fn visitPair(query: ptr<function, RayQuery>, flags: u32) -> bool {
  @if(PROBE) notePair(query);
  let link = query.link;
  let ray = query.prepared;
  let row = link & LEAF_ROW;
  let z = bitcast<vec4f>(triangles[row | ray.axes.z]) - ray.origin.z;
  let x = fma(z, vec4f(ray.shear.x), bitcast<vec4f>(triangles[row | ray.axes.x]) - ray.origin.x);
  let y = fma(z, vec4f(ray.shear.y), bitcast<vec4f>(triangles[row | ray.axes.y]) - ray.origin.y);
  let a = vec2f(x.x, y.x);
  let b = vec2f(x.y, y.y);
  let c = vec2f(x.z, y.z);
  let d = vec2f(x.w, y.w);

  let diagonal = edgeSides(b, c);
  let firstSides = diagonal & edgeSides(c, a) & edgeSides(a, b);
  let secondSides = diagonal.yx & edgeSides(b, d) & edgeSides(d, c);
  let inFirst = (firstSides.x != firstSides.y) & ((link & LEAF_SECOND_TRIANGLE) == 0);
  let inSecond = secondSides.x != secondSides.y;
  // A ray through both triangles comes back for the second.
  if inFirst & inSecond { query.link = link | LEAF_SECOND_TRIANGLE; } else { pop(query); }
  if !(inFirst | inSecond) | ((flags & RAY_FLAG_SKIP_TRIANGLES) != 0) { return false; }

  let apex = select(d, a, inFirst);
  let apexZ = select(z.w, z.x, inFirst);
  let areas = vec2f(edgeWeight(c, apex), edgeWeight(apex, b));
  let total = edgeWeight(b, c) + areas.x + areas.y;
  let weights = areas / total;
  let t = (apexZ + dot(weights, z.yz - apexZ)) * ray.shear.z;
  let turnsLeft = select(secondSides.x, firstSides.x, inFirst);
  let leaf = link | select(LEAF_SECOND_TRIANGLE, 0, inFirst)
    | select(0, LEAF_COUNTERCLOCKWISE, turnsLeft == (ray.shear.z < 0));
  let hit = Hit(t, leaf, query.entered, weights);
  if !((total > 0) & (t > query.ray.tMin) & straddlesOrigin(apex, b, c)) || !isCloser(query, hit) { return false; }

  let surfaceBits = hitSurface(hit).bits;
  if isCulled(query, surfaceBits, flags) | isFaceCulled(hit, surfaceBits, flags) { return false; }
  if isOpaque(surfaceBits, flags) {
    commit(query, hit, flags);
    return false;
  }
  // An opaque edge may be hit from both triangles, as only one can win. A candidate must be met just once.
  query.candidate = hit;
  return ownsEdges(apex, b, c, turnsLeft == inFirst);
}

fn visitBox(query: ptr<function, RayQuery>, flags: u32) -> bool {
  query.candidate = Hit(query.committed.t, query.link, query.entered, vec2f());
  pop(query);
  return (flags & RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES) == 0 && !isCulled(query, hitSurface(query.candidate).bits, flags);
}

fn crossInstance(query: ptr<function, RayQuery>) {
  var origin = query.ray.origin;
  var direction = query.ray.direction;
  query.entered = NO_INSTANCE;
  if query.link == LINK_LEAVE_INSTANCE { pop(query); }
  // Leaving one instance often leads straight into the next.
  if (query.link & ~LINK_INDEX) == LINK_INSTANCE {
    let instance = query.link & LINK_INDEX;
    query.link = LINK_LEAVE_INSTANCE;
    @if(MASKS) if (instanceBits(instance) & query.mask) == 0 { return; }
    push(query, LINK_LEAVE_INSTANCE);
    query.link = instanceRoot(instance);
    query.entered = instance;
    origin = pointToInstance(instance, origin);
    direction = directionToInstance(instance) * direction;
  }
  query.prepared = prepareRay(origin, direction);
}

// Visits at most three nodes and one leaf, about their ratio along a ray, so that the threads of a group stay in step.
// Returns whether there is a candidate. `flags` are the query's own, passed in so that the bits known to the caller
// fold away.
fn advanceQuery(query: ptr<function, RayQuery>, flags: u32) -> bool {
  @if(INSTANCES) if query.link - LINK_INSTANCE <= LINK_LEAVE_INSTANCE - LINK_INSTANCE { crossInstance(query); }
  if query.link < LINK_BOX { visitNode(query, flags); }
  if query.link < LINK_BOX { visitNode(query, flags); }
  if query.link < LINK_BOX { visitNode(query, flags); }
  if query.link >= LINK_PAIR { return visitPair(query, flags); }
  @if(BOXES) if (query.link & ~LINK_INDEX) == LINK_BOX { return visitBox(query, flags); }
  return false;
}

// Advances to the next candidate, and returns false if the search ends first.
fn nextCandidate(query: ptr<function, RayQuery>, flags: u32) -> bool {
  while !hasEnded(query) {
    // Dawn guards a loop with a 64-bit counter unless its bound is constant.
    for (var i = 0u; i < 1024; i++) {
      if advanceQuery(query, flags) { return true; }
      if hasEnded(query) { break; }
    }
  }
  return false;
}
