import rayscope::camera::cameraRay;
import rayscope::surface::currentSurface;

// What a ray brings back.
struct Payload {
  color: vec3f,
}

// Runs for each sample, and returns its colour.
@ray_generation
fn traceCamera() -> vec4f {
  var payload = Payload();
  traceRay(
    RAY_FLAG_NONE,
    0xff,            // instance mask
    RAY_TYPE_CAMERA, // table offset
    RAY_TYPE_COUNT,  // table stride
    0,               // miss index
    cameraRay(vec2f(0.5)),
    &payload,
  );
  return vec4f(payload.color, 1);
}

// Runs at the nearest surface.
@closest_hit
fn shade(payload: ptr<function, Payload>) {
  let normal = currentSurface().normal;
  payload.color = 0.3 + 0.3 * normal;
}

// Runs when the ray meets nothing.
@miss
fn sky(payload: ptr<function, Payload>) {
  payload.color = vec3f(0.05, 0.07, 0.1);
}
