// A path tracer for diffuse surfaces. Ray generation follows the path in a loop; the other stages only say what each
// ray met. The environment and glowing surfaces are found by bouncing into them, and lights by a shadow ray.
import rayscope::camera::cameraRay;
import rayscope::environment::environmentRadiance;
import rayscope::lights::{lightCount, sampleLight};
import rayscope::material::materialAt;
import rayscope::random::{pcg, random, random2, randomAtHit, sampleSeed};
import rayscope::sampling::{PI, cosineDirection};
import rayscope::surface::{Surface, currentSurface, spawnRay};

struct Params {
  // How many times a path may scatter.
  @range(0, 256) @default(8) bounces: u32,
  // End dim paths early at random and brighten the rest: the same mean, sooner.
  @default(true) roulette: bool,
}

struct SurfacePayload {
  // In: decides which see-through layers stop the ray.
  seed: u32,
  found: bool,
  surface: Surface,
  albedo: vec3f,
  emission: vec3f,
}

struct ShadowPayload {
  seed: u32,
  lit: bool,
}

const FIRST_ROULETTE_BOUNCE = 3;

@ray_generation
fn tracePath() -> vec4f {
  var seed = sampleSeed();
  var ray = cameraRay(random2(&seed));
  var radiance = vec3f(0);
  var throughput = vec3f(1);

  for (var bounce = 0u; ; bounce++) {
    var hit = SurfacePayload();
    hit.seed = pcg(&seed);
    traceRay(RAY_FLAG_NONE, 0xff, RAY_TYPE_SURFACE, RAY_TYPE_COUNT, 0, ray, &hit);
    radiance += throughput * markLight(hit.emission);
    if !hit.found || bounce == params.bounces { break; }

    // Sampling by Lambert's law cancels the cosine and the PI, which leaves the albedo.
    markBounce(BOUNCE_DIFFUSE);
    throughput *= hit.albedo;
    ray = spawnRay(hit.surface, scatter(hit.surface, random2(&seed)), RAY_T_MAX);
    @if(LIGHTS) radiance += throughput * markLight(directLight(hit.surface, &seed));

    if params.roulette && bounce >= FIRST_ROULETTE_BOUNCE {
      let survival = min(max(max(throughput.r, throughput.g), throughput.b), 1);
      if random(&seed) >= survival { break; }
      throughput /= survival;
    }
  }
  return vec4f(radiance, 1);
}

// A smooth normal can send a ray into its own triangle. Mirroring it back out keeps its energy.
fn scatter(surface: Surface, u: vec2f) -> vec3f {
  let direction = cosineDirection(surface.normal, u);
  return direction - 2 * min(dot(direction, surface.faceNormal), 0) * surface.faceNormal;
}

// What a white surface sends back from one light, picked at random to stand for all.
fn directLight(surface: Surface, seed: ptr<function, u32>) -> vec3f {
  let light = sampleLight(pcg(seed) % lightCount(), surface.position, random2(seed));
  let reflected = light.irradiance * (dot(surface.normal, light.direction) * f32(lightCount()) / PI);
  if all(reflected <= vec3f(0)) || dot(surface.faceNormal, light.direction) <= 0 { return vec3f(0); }

  const flags = RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH | RAY_FLAG_SKIP_CLOSEST_HIT_SHADER;
  var shadow = ShadowPayload(pcg(seed), false);
  traceRay(flags, 0xff, RAY_TYPE_SHADOW, RAY_TYPE_COUNT, 1, spawnRay(surface, light.direction, light.distance), &shadow);
  return select(vec3f(0), reflected, shadow.lit);
}

// Both of these write the whole payload, so none of it takes up registers while the ray is on its way.
@closest_hit
fn surfaceHit(payload: ptr<function, SurfacePayload>) {
  let surface = currentSurface();
  let material = materialAt(surface);
  let emission = select(vec3f(0), material.emission, surface.isFront || material.doubleSided);
  *payload = SurfacePayload(0, true, surface, material.baseColor, emission);
}

@miss
fn environmentMiss(payload: ptr<function, SurfacePayload>) {
  *payload = SurfacePayload(0, false, Surface(), vec3f(0), environmentRadiance(worldRayDirection()));
}

@miss
fn shadowMiss(payload: ptr<function, ShadowPayload>) {
  payload.lit = true;
}

@any_hit
fn surfaceAlpha(payload: ptr<function, SurfacePayload>) {
  passThroughHoles(payload.seed);
}

@any_hit
fn shadowAlpha(payload: ptr<function, ShadowPayload>) {
  passThroughHoles(payload.seed);
}

fn passThroughHoles(seed: u32) {
  if randomAtHit(seed) >= materialAt(currentSurface()).opacity { ignoreHit(); }
}
