// Closest-hit hands the reflected ray back, and ray generation traces it. A recursion depth of 1 serves any number of
// bounces, at the price of a larger payload.
import rayscope::environment::environmentRadiance;
import rayscope::jitter::jitteredCameraRay;
import rayscope::random::sampleSeed;
import super::mirrors_common::{Bounce, currentBounce};

struct Payload {
  bounce: Bounce,
  seed: u32,
}

@ray_generation
fn traceCamera() -> vec4f {
  var payload = Payload(Bounce(), sampleSeed());
  var ray = jitteredCameraRay();
  var color = vec3f(0);
  var weight = vec3f(1);
  for (var bounces = 0u; bounces <= params.bounces && any(weight > vec3f(0)); bounces++) {
    traceRay(RAY_FLAG_NONE, 0xff, RAY_TYPE_CAMERA, RAY_TYPE_COUNT, 0, ray, &payload);
    color += weight * payload.bounce.color;
    weight *= payload.bounce.reflectance;
    ray = payload.bounce.ray;
  }
  return vec4f(color, 1);
}

@closest_hit
fn shade(payload: ptr<function, Payload>) {
  payload.bounce = currentBounce(&payload.seed);
}

@miss
fn background(payload: ptr<function, Payload>) {
  payload.bounce = Bounce(markLight(environmentRadiance(worldRayDirection())), vec3f(0), Ray());
}
