import rayscope::{camera::cameraRay, surface::currentSurface};
struct Payload { color: vec3f }

@ray_generation fn traceCamera() -> vec4f {
  var payload = Payload();
  traceRay(RAY_FLAG_NONE, 0xff, RAY_TYPE_CAMERA, RAY_TYPE_COUNT, 0, cameraRay(vec2f(0.5)), &payload);
  return vec4f(payload.color, 1);
}
@closest_hit fn shade(payload: ptr<function, Payload>) { payload.color = 0.3 + 0.3 * currentSurface().normal; }
@miss fn sky(payload: ptr<function, Payload>) { payload.color = vec3f(0.05, 0.07, 0.1); }
