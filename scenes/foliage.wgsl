// Each ring of fronds is one lathed surface. An any-hit stage reads the texture's alpha and lets rays through the gaps.
// Only the leaves' material shader has that stage, so the pots and the floor pay nothing for it.
import rayscope::environment::environmentRadiance;
import rayscope::jitter::jitteredCameraRay;
import rayscope::lights::{lightCount, sampleLight};
import rayscope::random::{random2, sampleSeed};
import rayscope::shading::{ambient, blinnPhong, currentPoint, facesLight, shadowRay};
import rayscope::surface::currentSurface;

struct Params {
  // A leaf ends where the texture's alpha falls below this.
  @range(0, 1) @default(0.5) cutoff: f32,
}

@data var fronds: Texture;

struct ShadowPayload {
  lit: bool,
}

struct Payload {
  color: vec3f,
}

@ray_generation
fn traceCamera() -> vec4f {
  var payload = Payload();
  traceRay(RAY_FLAG_NONE, 0xff, RAY_TYPE_CAMERA, RAY_TYPE_COUNT, 0, jitteredCameraRay(), &payload);
  return vec4f(payload.color, 1);
}

// It takes no payload, so camera rays and shadow rays can share it.
@any_hit
fn cutLeaf() {
  if sampleTexture(fronds, currentSurface().uv).a < params.cutoff { ignoreHit(); }
}

@closest_hit
fn shade(payload: ptr<function, Payload>) {
  let point = currentPoint();
  var seed = sampleSeed();
  payload.color = ambient(point);
  for (var index = 0u; index < lightCount(); index++) {
    let light = sampleLight(index, point.surface.position, random2(&seed));
    if !facesLight(point, light) { continue; }
    var shadow = ShadowPayload(false);
    traceRay(
      RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH | RAY_FLAG_SKIP_CLOSEST_HIT_SHADER,
      0xff, RAY_TYPE_SHADOW, RAY_TYPE_COUNT, 1, shadowRay(point, light), &shadow);
    if shadow.lit { payload.color += blinnPhong(point, light); }
  }
}

@miss
fn background(payload: ptr<function, Payload>) {
  payload.color = environmentRadiance(worldRayDirection());
}

@miss
fn shadowMiss(payload: ptr<function, ShadowPayload>) {
  payload.lit = true;
}
