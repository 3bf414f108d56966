// The film keeps the mean of a pixel's samples, and starts again when anything changes. Sending each sample through a
// different point of the pixel turns that mean into anti-aliasing.
import rayscope::alpha::alphaTest;
import rayscope::camera::cameraRay;
import rayscope::direct_light::directLight;
import rayscope::environment::environmentRadiance;
import rayscope::random::{random2, sampleSeed};
import rayscope::shading::{ambient, currentPoint};

struct Params {
  // The width in pixels of the square that samples spread over. 0 sends them all through its centre.
  @range(0, 8) @default(1) jitter: f32,
}

struct Payload {
  color: vec3f,
  seed: u32,
}

@ray_generation
fn traceCamera() -> vec4f {
  var seed = sampleSeed();
  var offset = params.jitter * (random2(&seed) - 0.5);
  // A centred first sample keeps the picture steady while the camera moves.
  if sampleIndex() == 0 { offset = vec2f(0); }
  var payload = Payload(vec3f(0), seed);
  traceRay(RAY_FLAG_NONE, 0xff, RAY_TYPE_CAMERA, RAY_TYPE_COUNT, 0, cameraRay(0.5 + offset), &payload);
  return vec4f(payload.color, 1);
}

@closest_hit
fn shade(payload: ptr<function, Payload>) {
  let point = currentPoint();
  payload.color = ambient(point) + directLight(point, &payload.seed);
}

@miss
fn background(payload: ptr<function, Payload>) {
  payload.color = environmentRadiance(worldRayDirection());
}
