// Three kinds of transparency. Any-hit stages run for each candidate on geometry without the opaque flag, in no fixed
// order, and even behind the final hit. So they may decide about one candidate, or multiply, but never blend colours.
import rayscope::environment::environmentRadiance;
import rayscope::jitter::jitteredCameraRay;
import rayscope::lights::{lightCount, sampleLight};
import rayscope::material::Material;
import rayscope::random::{pcg, random2, randomAtHit, sampleSeed};
import rayscope::shading::{ShadingPoint, ambient, blinnPhong, currentPoint, facesLight, shadowRay};

const CUTOUT = 0;
const STOCHASTIC = 1;
const ACCUMULATIVE = 2;

struct Params {
  // What the any-hit stages do with a candidate.
  @range(0, 2) @options(cutout, stochastic, accumulative) @default(0) mode: u32,
  // Cutout: everything within this many metres of the origin stays whole.
  @range(0.01, 5) @default(1) radius: f32,
  // Stochastic and accumulative: scales the alpha of see-through materials.
  @range(0, 1) @default(0.5) opacity: f32,
}

struct Payload {
  color: vec3f,
  // How much of what lies further on still shows.
  weight: f32,
  // Where the last layer was.
  t: f32,
  seed: u32,
}

struct ShadowPayload {
  // The share of the light that passes the layers met so far.
  weight: f32,
  reachedLight: bool,
  seed: u32,
}

// Each trace finds the nearest layer behind the last, so colours blend from front to back. Only the accumulative mode
// goes round more than once.
@ray_generation
fn blendLayers() -> vec4f {
  // sampleSeed is the xxhash32 of the pixel and the sample's number. PCG steps it from there.
  var payload = Payload(vec3f(0), 1, 0, sampleSeed());
  var ray = jitteredCameraRay();
  while payload.weight > 0 {
    traceRay(RAY_FLAG_NONE, 0xff, RAY_TYPE_CAMERA, RAY_TYPE_COUNT, 0, ray, &payload);
    ray.tMin = payload.t;
  }
  return vec4f(payload.color, 1);
}

@any_hit
fn cameraAnyHit(payload: ptr<function, Payload>) {
  if coverage(currentPoint(), payload.seed) == 0 { ignoreHit(); }
}

// A product is the same in any order. But each layer must count once, which takes the no-duplicate flag.
@any_hit
fn shadowAnyHit(payload: ptr<function, ShadowPayload>) {
  payload.weight *= 1 - coverage(currentPoint(), payload.seed);
  if payload.weight > 0 { ignoreHit(); }
}

// How much of a ray this candidate stops.
fn coverage(point: ShadingPoint, seed: u32) -> f32 {
  switch params.mode {
    case CUTOUT: { return f32(point.material.opacity > 0 && survivesCutout(point.surface.position)); }
    // Hashing the seed with the candidate's indices lets each layer decide by itself.
    case STOCHASTIC: { return f32(randomAtHit(seed) < opacityOf(point.material)); }
    default: { return opacityOf(point.material); }
  }
}

// Whole inside a sphere, and a checkerboard outside it, but for the floor, which ends there.
fn survivesCutout(position: vec3f) -> bool {
  let upperHalf = fract(10.1 * position.xy) >= vec2f(0.5);
  return (upperHalf.x != upperHalf.y && position.y > 0.01) || length(position) <= params.radius;
}

fn opacityOf(material: Material) -> f32 {
  return select(material.opacity * params.opacity, 1, material.opacity == 1);
}

@closest_hit
fn addLayer(payload: ptr<function, Payload>) {
  let point = currentPoint();
  var color = ambient(point);
  for (var index = 0u; index < lightCount(); index++) {
    let light = sampleLight(index, point.surface.position, random2(&payload.seed));
    if facesLight(point, light) {
      color += blinnPhong(point, light) * transmittance(shadowRay(point, light), pcg(&payload.seed));
    }
  }
  // In the other modes, a hit that any-hit accepted is solid.
  let opacity = select(1, opacityOf(point.material), params.mode == ACCUMULATIVE);
  payload.color += payload.weight * opacity * color;
  payload.weight *= 1 - opacity;
  payload.t = rayTCurrent();
}

fn transmittance(ray: Ray, seed: u32) -> f32 {
  var shadow = ShadowPayload(1, false, seed);
  traceRay(
    RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH | RAY_FLAG_SKIP_CLOSEST_HIT_SHADER,
    0xff, RAY_TYPE_SHADOW, RAY_TYPE_COUNT, 1, ray, &shadow);
  // Geometry with the opaque flag stops the ray without running any-hit, and leaves the weight as it was.
  return select(0, shadow.weight, shadow.reachedLight);
}

@miss
fn addBackground(payload: ptr<function, Payload>) {
  payload.color += payload.weight * environmentRadiance(worldRayDirection());
  payload.weight = 0;
}

@miss
fn shadowMiss(payload: ptr<function, ShadowPayload>) {
  payload.reachedLight = true;
}
