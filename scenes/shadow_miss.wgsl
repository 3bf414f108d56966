// Shadow rays have a 4-byte payload and a miss stage of their own, which the miss index 1 selects.
import rayscope::lights::{lightCount, sampleLight};
import rayscope::random::{random2, sampleSeed};
import rayscope::shading::{ambient, blinnPhong, currentPoint, facesLight, shadowRay};
import super::shadow_common::Payload;

struct ShadowPayload {
  lit: bool,
}

@miss
fn shadowMiss(payload: ptr<function, ShadowPayload>) {
  payload.lit = true;
}

// Any hit at all means shadow, so the search ends at the first, and only a miss writes the payload.
fn isLit(ray: Ray) -> bool {
  var shadow = ShadowPayload(false);
  traceRay(
    RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH | RAY_FLAG_SKIP_CLOSEST_HIT_SHADER,
    0xff, RAY_TYPE_SHADOW, RAY_TYPE_COUNT, 1, ray, &shadow);
  return shadow.lit;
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
