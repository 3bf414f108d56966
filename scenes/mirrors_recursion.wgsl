// Closest-hit traces the reflection itself. Each bounce is one level of recursion, and keeps a frame until it returns.
import rayscope::environment::environmentRadiance;
import rayscope::jitter::jitteredCameraRay;
import rayscope::random::sampleSeed;
import super::mirrors_common::currentBounce;

struct Payload {
  color: vec3f,
  bounces: u32,
  seed: u32,
}

@ray_generation
fn traceCamera() -> vec4f {
  var payload = Payload(vec3f(0), 0, sampleSeed());
  traceRay(RAY_FLAG_NONE, 0xff, RAY_TYPE_CAMERA, RAY_TYPE_COUNT, 0, jitteredCameraRay(), &payload);
  return vec4f(payload.color, 1);
}

@closest_hit
fn shade(payload: ptr<function, Payload>) {
  let bounce = currentBounce(&payload.seed);
  var reflected = Payload(vec3f(0), payload.bounces + 1, payload.seed);
  if payload.bounces < params.bounces && any(bounce.reflectance > vec3f(0)) {
    traceRay(RAY_FLAG_NONE, 0xff, RAY_TYPE_CAMERA, RAY_TYPE_COUNT, 0, bounce.ray, &reflected);
  }
  payload.color = bounce.color + bounce.reflectance * reflected.color;
}

@miss
fn background(payload: ptr<function, Payload>) {
  payload.color = markLight(environmentRadiance(worldRayDirection()));
}
