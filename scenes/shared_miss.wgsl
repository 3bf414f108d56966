// Shadow rays borrow the camera's payload and miss stage. Each one that reaches its light works out the sky's colour,
// only to have it thrown away.
import rayscope::lights::{lightCount, sampleLight};
import rayscope::random::{random2, sampleSeed};
import rayscope::shading::{ambient, blinnPhong, currentPoint, facesLight, shadowRay};
import super::shadow_common::{MISSED, Payload};

// Any hit at all means shadow, so the search ends at the first, and only a miss writes the payload.
fn isLit(ray: Ray) -> bool {
  var shadow = Payload(vec3f(0), 1, 0);
  traceRay(
    RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH | RAY_FLAG_SKIP_CLOSEST_HIT_SHADER,
    0xff, RAY_TYPE_SHADOW, RAY_TYPE_COUNT, 0, ray, &shadow);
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
