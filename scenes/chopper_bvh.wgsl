// One traceRay takes the place of chopper_brute_force.wgsl's three loops. The tree skips nearly every triangle.
import rayscope::environment::environmentRadiance;
import rayscope::jitter::jitteredCameraRay;
import rayscope::triangle::TrianglePoint;
import super::chopper_shading::{isCutOut, shadeFlat};

struct Payload {
  color: vec3f,
}

@ray_generation
fn traceCamera() -> vec4f {
  var payload = Payload();
  traceRay(RAY_FLAG_NONE, 0xff, RAY_TYPE_CAMERA, RAY_TYPE_COUNT, 0, jitteredCameraRay(), &payload);
  return vec4f(payload.color, 1);
}

@any_hit
fn skipCutOuts(payload: ptr<function, Payload>, barycentrics: vec2f) {
  @if(NON_OPAQUE) if isCutOut(currentTriangle(barycentrics), worldRayDirection()) { ignoreHit(); }
}

@closest_hit
fn shade(payload: ptr<function, Payload>, barycentrics: vec2f) {
  payload.color = shadeFlat(currentTriangle(barycentrics), worldRayDirection());
}

fn currentTriangle(barycentrics: vec2f) -> TrianglePoint {
  return TrianglePoint(instanceIndex(), geometryIndex(), primitiveIndex(), barycentrics);
}

@miss
fn background(payload: ptr<function, Payload>) {
  payload.color = environmentRadiance(worldRayDirection());
}
