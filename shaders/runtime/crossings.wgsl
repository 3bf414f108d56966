// Lists the places where one ray's whole line meets one instance, whatever its flags, mask and interval.
import super::hit::{hitPrimitive, instanceBits, instanceFirstSurface, kindOfHit, surfaceOfHit};
import super::traversal::{beginQuery, nextCandidate};

struct Crossing {
  t: f32,
  geometry: u32,
  primitive: u32,
  kind: u32,
}

struct Crossings {
  count: u32,
  list: array<Crossing>,
}

struct Question {
  ray: Ray,
  instance: u32,
}

@group(0) @binding(4) var<storage, read> question: Question;
@group(0) @binding(5) var<storage, read_write> crossings: Crossings;

@compute @workgroup_size(1)
fn listCrossings() {
  const flags = RAY_FLAG_FORCE_NON_OPAQUE;
  var query: RayQuery;
  beginQuery(&query, flags, 0xff, Ray(question.ray.origin, 0, question.ray.direction, RAY_T_MAX));
  while nextCandidate(&query, flags) && crossings.count < arrayLength(&crossings.list) {
    let hit = query.candidate;
    let geometry = surfaceOfHit(hit) - instanceFirstSurface(question.instance);
    if geometry >= instanceBits(question.instance) >> 8 { continue; }
    crossings.list[crossings.count] = Crossing(hit.t, geometry, hitPrimitive(hit), kindOfHit(hit));
    crossings.count++;
  }
}
