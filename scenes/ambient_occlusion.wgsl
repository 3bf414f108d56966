// One material shader, two passes. The ray type is the table offset, so on the same triangle a camera ray runs the
// Forward pass and an occlusion ray runs the RayTracedAO pass, each with its own payload.
import rayscope::alpha::alphaTest;
import rayscope::environment::environmentRadiance;
import rayscope::jitter::jitteredCameraRay;
import rayscope::random::{random2, sampleSeed};
import rayscope::sampling::cosineDirection;
import rayscope::shading::currentPoint;
import rayscope::surface::spawnRay;

struct Params {
  // How many metres away a surface can still darken another.
  @range(0.01, 10) @default(2.5) reach: f32,
  // Occlusion rays for each sample.
  @range(1, 16) @default(2) rays: u32,
  // Off shows the occlusion alone.
  @default(true) colored: bool,
}

struct OcclusionPayload {
  openness: f32,
}

struct Payload {
  color: vec3f,
}

@ray_generation
fn traceCamera() -> vec4f {
  var payload = Payload();
  traceRay(RAY_FLAG_NONE, 0xff, RAY_TYPE_CAMERA, RAY_TYPE_COUNT, 0, jitteredCameraRay(), &payload);
  return vec4f(payload.color, 1);
}

@closest_hit
fn shade(payload: ptr<function, Payload>) {
  let point = currentPoint();
  var seed = sampleSeed();
  var openness = 0.0;
  for (var count = 0u; count < params.rays; count++) {
    let ray = spawnRay(point.surface, cosineDirection(point.surface.normal, random2(&seed)), params.reach);
    // Miss record 1 is null, so a ray that meets nothing keeps this value.
    var occlusion = OcclusionPayload(1);
    traceRay(RAY_FLAG_NONE, 0xff, RAY_TYPE_OCCLUSION, RAY_TYPE_COUNT, 1, ray, &occlusion);
    openness += occlusion.openness / f32(params.rays);
  }
  let unoccluded = point.diffuse * environmentRadiance(point.surface.normal);
  payload.color = openness * select(vec3f(1), unoccluded, params.colored);
}

// The nearer the surface, the more it hides.
@closest_hit
fn occlude(payload: ptr<function, OcclusionPayload>) {
  payload.openness = rayTCurrent() / params.reach;
}

@miss
fn background(payload: ptr<function, Payload>) {
  payload.color = environmentRadiance(worldRayDirection());
}
