// Half of shadow_miss.wgsl's change: shadow rays have a miss stage of their own, but keep the camera's payload.
import rayscope::lights::{lightCount, sampleLight};
import rayscope::random::{random2, sampleSeed};
import rayscope::shading::{ambient, blinnPhong, currentPoint, facesLight, shadowRay};
import super::shadow_common::{MISSED, Payload};

@miss
fn shadowMiss(payload: ptr<function, Payload>) {
  payload.depth = MISSED;
}

fn isLit(ray: Ray) -> bool {
  var shadow = Payload(vec3f(0), 1, 0);
  traceRay(
    RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH | RAY_FLAG_SKIP_CLOSEST_HIT_SHADER,
    0xff, RAY_TYPE_SHADOW, RAY_TYPE_COUNT, 1, ray, &shadow);
  return shadow.depth == MISSED;
}

@closest_hit
fn shade(payload: ptr<function, Payload>) {
  let point = currentPoint();
  var seed = sampleSeed();
  var color = ambient(point);
  for (var index = 0u; index < lightCount(); index++) {
    let light = sampleLight(index, point.surface.position, random2(&seed));
    if !facesLight(point, light) { continue; }
    if index >= params.lights || isLit(shadowRay(point, light)) { color += blinnPhong(point, light); }
  }
  payload.color += payload.weight * color;
}
