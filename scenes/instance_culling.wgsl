// No stage knows about culling. The scene file's rules decide what goes into the acceleration structure, and what they
// drop is gone for every ray, so its shadow goes too.
import rayscope::alpha::alphaTest;
import rayscope::direct_light::directLight;
import rayscope::environment::environmentRadiance;
import rayscope::jitter::jitteredCameraRay;
import rayscope::random::sampleSeed;
import rayscope::shading::{ambient, currentPoint};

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
  payload.color = ambient(point) + directLight(point, &seed);
}

@miss
fn background(payload: ptr<function, Payload>) {
  payload.color = environmentRadiance(worldRayDirection());
}
