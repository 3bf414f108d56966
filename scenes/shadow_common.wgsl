// What shared_miss.wgsl and shadow_miss.wgsl have in common: the camera's rays, their payload and their miss stage.
import rayscope::alpha::alphaTest;
import rayscope::jitter::jitteredCameraRay;
import rayscope::sky::{proceduralSky, sunDirection};

struct Params {
  // How many of the scene's lights cast shadows, at one ray each. The rest shine through everything.
  @range(1, 16) @default(8) lights: u32,
}

// 20 bytes of values, and 32 with WGSL's padding.
struct Payload {
  color: vec3f,
  weight: f32,
  depth: i32,
}

// The depth of a ray that left the scene.
const MISSED = 1000;

@ray_generation
fn traceCamera() -> vec4f {
  var payload = Payload(vec3f(0), 1, 0);
  traceRay(RAY_FLAG_NONE, 0xff, RAY_TYPE_CAMERA, RAY_TYPE_COUNT, 0, jitteredCameraRay(), &payload);
  return vec4f(payload.color, 1);
}

@miss
fn skyMiss(payload: ptr<function, Payload>) {
  payload.color += payload.weight * proceduralSky(worldRayDirection(), sunDirection());
  payload.depth = MISSED;
}
