// A whole renderer in ray generation, with no shader table. A ray query hands back each non-opaque candidate, and the
// loop around `proceed` does the work of an any-hit stage.
import rayscope::environment::environmentRadiance;
import rayscope::jitter::jitteredCameraRay;
import rayscope::lights::{lightCount, sampleLight};
import rayscope::random::{random2, sampleSeed};
import rayscope::shading::{ambient, blinnPhong, facesLight, shadingPoint, shadowRay};
import rayscope::surface::surfaceAt;

struct Params {
  // The width of the lanterns' holes, as a share of their spacing.
  @range(0, 1) @default(0.62) holes: f32,
}

@ray_generation
fn render() -> vec4f {
  let ray = jitteredCameraRay();
  var query: RayQuery;
  traceRayInline(&query, RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES, 0xff, ray);
  // Opaque triangles commit themselves, and never come round this loop.
  while proceed(&query) {
    if !isHole(candidateHit(&query), ray) { commitNonOpaqueTriangleHit(&query); }
  }
  if committedStatus(&query) == COMMITTED_NOTHING { return vec4f(environmentRadiance(ray.direction), 1); }

  let point = shadingPoint(surfaceAt(committedHit(&query), ray.direction), ray.direction);
  var seed = sampleSeed();
  var color = ambient(point);
  for (var index = 0u; index < lightCount(); index++) {
    let light = sampleLight(index, point.surface.position, random2(&seed));
    if facesLight(point, light) && isLit(shadowRay(point, light)) { color += blinnPhong(point, light); }
  }
  return vec4f(color, 1);
}

fn isLit(ray: Ray) -> bool {
  var query: RayQuery;
  traceRayInline(&query, RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH | RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES, 0xff, ray);
  while proceed(&query) {
    if !isHole(candidateHit(&query), ray) { commitNonOpaqueTriangleHit(&query); }
  }
  return committedStatus(&query) == COMMITTED_NOTHING;
}

// Rows of round holes, every other row shifted by half a step.
fn isHole(candidate: Hit, ray: Ray) -> bool {
  var cell = surfaceAt(candidate, ray.direction).uv * vec2f(24, 14);
  cell.x += floor(cell.y) / 2;
  return distance(fract(cell), vec2f(0.5)) < params.holes / 2;
}
