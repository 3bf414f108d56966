// From ray casting to path tracing in five closest-hit stages, each adding one thing to the last. A variant picks its
// stage in the hit group. See Whitted (1980), "An Improved Illumination Model for Shaded Display".
import rayscope::alpha::alphaTest;
import rayscope::environment::environmentRadiance;
import rayscope::jitter::jitteredCameraRay;
import rayscope::lights::{lightCount, sampleLight};
import rayscope::random::{pcg, random, random2, sampleSeed};
import rayscope::sampling::cosineDirection;
import rayscope::shading::{ShadingPoint, ambientLight, blinnPhong, currentPoint, emitted, facesLight, shadowRay};
import rayscope::surface::spawnRay;
import super::whitted_optics::{Branch, brightest, reflection, refraction};

struct Params {
  // How many times a ray may bounce. The camera's ray and the last shadow ray take the other two of 31 levels.
  @range(0, 29) @default(8) bounces: u32,
}

struct Payload {
  color: vec3f,
  // The most that this ray can add to its pixel.
  importance: f32,
  bounce: u32,
  seed: u32,
}

struct ShadowPayload {
  lit: bool,
}

// Glass doubles the rays at every bounce. Dropping those too faint to see keeps the tree small.
const MIN_IMPORTANCE = 0.002;

@ray_generation
fn traceCamera() -> vec4f {
  var payload = Payload(vec3f(0), 1, 0, sampleSeed());
  traceRay(RAY_FLAG_NONE, 0xff, RAY_TYPE_SURFACE, RAY_TYPE_COUNT, 0, jitteredCameraRay(), &payload);
  return vec4f(payload.color, 1);
}

// 1. Blinn-Phong, with every light taken to arrive.
@closest_hit
fn rayCast(payload: ptr<function, Payload>) {
  let point = currentPoint();
  payload.color = unlit(point);
  for (var index = 0u; index < lightCount(); index++) {
    payload.color += markLight(blinnPhong(point, sampleLight(index, point.surface.position, vec2f(0))));
  }
}

// 2. A ray to each light asks whether it does.
@closest_hit
fn withShadows(payload: ptr<function, Payload>) {
  let point = currentPoint();
  payload.color = unlit(point) + shadowedLight(point, payload);
}

// 3. Polished surfaces trace a ray that runs this same stage.
@closest_hit
fn withReflections(payload: ptr<function, Payload>) {
  var point = currentPoint();
  let reflected = reflection(&point);
  payload.color = unlit(point) + shadowedLight(point, payload);
  payload.color += follow(point, reflected, payload);
}

// 4. Glass traces two, so the path becomes a tree.
@closest_hit
fn withRefractions(payload: ptr<function, Payload>) {
  var point = currentPoint();
  let reflected = reflection(&point);
  let refracted = refraction(&point);
  payload.color = unlit(point) + shadowedLight(point, payload);
  payload.color += follow(point, reflected, payload);
  payload.color += follow(point, refracted, payload);
}

// 5. Matte surfaces reflect too, in all directions, and that replaces the ambient guess. Following one branch at
// random, weighted by one over its chance, keeps the mean and turns the tree back into a path (Kajiya 1986).
@closest_hit
fn pathTraced(payload: ptr<function, Payload>) {
  var point = currentPoint();
  let reflected = reflection(&point);
  let refracted = refraction(&point);
  var branch = Branch(cosineDirection(point.surface.normal, random2(&payload.seed)), point.diffuse, BOUNCE_DIFFUSE);
  payload.color = glow(point) + shadowedLight(point, payload);

  let shares = vec3f(brightest(reflected.weight), brightest(refracted.weight), brightest(branch.weight));
  let total = shares.x + shares.y + shares.z;
  if total == 0 { return; }
  let pick = total * random(&payload.seed);
  if pick < shares.x { branch = reflected; } else if pick < shares.x + shares.y { branch = refracted; }
  branch.weight *= total / brightest(branch.weight);
  payload.color += follow(point, branch, payload);
}

// The recursion: what the branch adds to the point's colour.
fn follow(point: ShadingPoint, branch: Branch, parent: ptr<function, Payload>) -> vec3f {
  let importance = parent.importance * brightest(branch.weight);
  if parent.bounce == params.bounces || importance < MIN_IMPORTANCE { return vec3f(0); }
  var child = Payload(vec3f(0), importance, parent.bounce + 1, pcg(&parent.seed));
  markBounce(branch.kind);
  let ray = spawnRay(point.surface, branch.direction, RAY_T_MAX);
  traceRay(RAY_FLAG_NONE, 0xff, RAY_TYPE_SURFACE, RAY_TYPE_COUNT, 0, ray, &child);
  return branch.weight * child.color;
}

// The marks name light paths for the debugger. A point's own glow has not bounced there, and what it gathers next has.
fn glow(point: ShadingPoint) -> vec3f {
  let color = markLight(emitted(point));
  markBounce(BOUNCE_DIFFUSE);
  return color;
}

fn unlit(point: ShadingPoint) -> vec3f {
  return glow(point) + markLight(ambientLight(point));
}

fn shadowedLight(point: ShadingPoint, payload: ptr<function, Payload>) -> vec3f {
  var color = vec3f(0);
  for (var index = 0u; index < lightCount(); index++) {
    let light = sampleLight(index, point.surface.position, random2(&payload.seed));
    if !facesLight(point, light) { continue; }
    var shadow = ShadowPayload(false);
    traceRay(
      RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH | RAY_FLAG_SKIP_CLOSEST_HIT_SHADER,
      0xff, RAY_TYPE_SHADOW, RAY_TYPE_COUNT, 1, shadowRay(point, light), &shadow);
    if shadow.lit { color += markLight(blinnPhong(point, light)); }
  }
  return color;
}

@miss
fn background(payload: ptr<function, Payload>) {
  payload.color = markLight(environmentRadiance(worldRayDirection()));
}

@miss
fn shadowMiss(payload: ptr<function, ShadowPayload>) {
  payload.lit = true;
}
