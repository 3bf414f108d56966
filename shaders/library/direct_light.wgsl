// Shading with shadows in one call. The shadow rays are ray queries, so they need no table record or recursion depth.
import super::lights::{lightCount, sampleLight};
import super::material::materialAt;
import super::random::random2;
import super::shading::{ShadingPoint, blinnPhong, facesLight, shadowRay};
import super::surface::surfaceAt;

// From all the scene's lights.
fn directLight(point: ShadingPoint, seed: ptr<function, u32>) -> vec3f {
  var color = vec3f(0);
  for (var index = 0u; index < lightCount(); index++) {
    let light = sampleLight(index, point.surface.position, random2(seed));
    if facesLight(point, light) && !isBlocked(shadowRay(point, light)) { color += blinnPhong(point, light); }
  }
  return color;
}

// By a triangle that is at least half opaque there. Procedural shapes block nothing.
fn isBlocked(ray: Ray) -> bool {
  var query: RayQuery;
  traceRayInline(&query, RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH | RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES, 0xff, ray);
  while proceed(&query) {
    if materialAt(surfaceAt(candidateHit(&query), ray.direction)).opacity >= 0.5 { commitNonOpaqueTriangleHit(&query); }
  }
  return committedStatus(&query) != COMMITTED_NOTHING;
}
