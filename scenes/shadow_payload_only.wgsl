// Half of shadow_miss.wgsl's change: shadow rays have a 4-byte payload, but their miss stage still works out the sky.
import rayscope::lights::{lightCount, sampleLight};
import rayscope::random::{random2, sampleSeed};
import rayscope::shading::{ambient, blinnPhong, currentPoint, facesLight, shadowRay};
import rayscope::sky::{proceduralSky, sunDirection};
import super::shadow_common::Payload;

// The sky's colour in three bytes, and in the fourth whether the ray missed.
struct ShadowPayload {
  packed: u32,
}

// The colour goes into the word that the caller reads, so it is no easier for a compiler to drop than skyMiss's.
@miss
fn shadowSkyMiss(payload: ptr<function, ShadowPayload>) {
  payload.packed = pack4x8unorm(vec4f(proceduralSky(worldRayDirection(), sunDirection()), 1));
}

fn isLit(ray: Ray) -> bool {
  var shadow = ShadowPayload(0);
  traceRay(
    RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH | RAY_FLAG_SKIP_CLOSEST_HIT_SHADER,
    0xff, RAY_TYPE_SHADOW, RAY_TYPE_COUNT, 1, ray, &shadow);
  return (shadow.packed >> 24) != 0;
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
