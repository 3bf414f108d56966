// Batch ray casts. The ray file takes the place of the user's data, and the hits that of the film.
import constants::CAST_FLAGS;
import super::bindings::batch;
import super::hit::{hitBarycentrics, hitPrimitive, hitSurface};
import super::traversal::{beginQuery, hasHit, nextCandidate};

struct CastResult {
  t: f32,
  instance: u32,
  primitive: u32,
  u: f32,
  v: f32,
}

@group(0) @binding(4) var<storage, read> rays: array<Ray>;
@group(0) @binding(5) var<storage, read_write> results: array<CastResult>;

@compute @workgroup_size(64)
fn castRays(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= batch.pixelCount { return; }
  var query: RayQuery;
  beginQuery(&query, CAST_FLAGS, 0xff, rays[id.x]);
  _ = nextCandidate(&query, CAST_FLAGS);
  var result = CastResult(-1, 0xffffffff, 0xffffffff, 0, 0);
  if hasHit(&query) {
    let surface = hitSurface(query.committed);
    let primitive = surface.firstPrimitive + hitPrimitive(query.committed);
    let barycentrics = hitBarycentrics(query.committed);
    result = CastResult(query.committed.t, surface.instance, primitive, barycentrics.x, barycentrics.y);
  }
  results[id.x] = result;
}
