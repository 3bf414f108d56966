// Every vase runs the same closest-hit stage. They differ by the data in their table records, which DXR calls local
// root arguments and Vulkan a shader record buffer. The scene file gives it in each material's `record`.
import rayscope::alpha::alphaTest;
import rayscope::direct_light::directLight;
import rayscope::jitter::jitteredCameraRay;
import rayscope::random::sampleSeed;
import rayscope::sampling::PI;
import rayscope::shading::{ambient, currentPoint};

struct Glaze {
  color: vec3f,
  // To the metre. 0 leaves the surface bare.
  bands: f32,
  // How many times a band rises and falls on its way round.
  waves: f32,
}

struct Backdrop {
  low: vec3f,
  high: vec3f,
}

@record var glaze: Glaze;
// Miss records hold data too.
@record var backdrop: Backdrop;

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
  var point = currentPoint();
  let height = point.surface.position.y + 0.025 * sin(2 * PI * glaze.waves * point.surface.uv.x);
  if fract(glaze.bands * height) > 0.55 { point.diffuse = glaze.color; }
  var seed = sampleSeed();
  payload.color = ambient(point) + directLight(point, &seed);
}

@miss
fn background(payload: ptr<function, Payload>) {
  payload.color = mix(backdrop.low, backdrop.high, smoothstep(-0.15, 0.15, worldRayDirection().y));
}
