// The path tracer. Ray generation follows the path in a loop. At each surface, closest-hit says what glows there, aims a
// shadow ray at one light, and picks the way on. `@if` leaves out whatever the scene does not use.
import rayscope::alpha::isHole;
import rayscope::bsdf::{Facets, glassOf, makeBsdf, splitAt};
import rayscope::camera::{lensRay, pixelCone};
import rayscope::detail::uvFootprint;
import rayscope::environment::{backdrop, environmentRadiance};
import rayscope::layers::layersAt;
import rayscope::light_sampling::{
  Departure, GLOWING_OBJECT, MetLight, glowWeight, meetAreaLights, meetEnvironment, meetSuns, pickLight
};
import rayscope::material::{PANE, SHADOW_CATCHER, TEXTURED, emissionOf, hasFlag, materialAt};
import rayscope::sampling::misWeight;
import rayscope::scattering::{evaluateBsdf, sampleBsdf};
import rayscope::sequence::samplePoint;
import rayscope::shadow_catcher::catcherRay;
import rayscope::surface::{currentSurface, largest, offsetPosition, spawnRay};
import rayscope::visibility::{CAMERA_RAY, REFLECTION_RAY, SHADOW_RAY, isHiddenFrom};
import rayscope::volume::{dispersedIor, dispersionOf, transmittance, wavelengthColor};

struct Params {
  // How many times a path may scatter.
  @range(0, 256) @default(8) bounces: u32,
  // End dim paths early at random and brighten the rest: the same mean, sooner.
  @default(true) roulette: bool,
  // The most that bounced light may add to one sample, or 0 for no limit. It removes fireflies, and some light with them.
  @range(0, 1000) @default(0) clamp: f32,
}

struct SurfacePayload {
  // What the path brings to a surface, and takes on to the next.
  bounce: u32,
  @if(HIDDEN || AREA_LIGHTS || SUNS) kind: u32,
  // Of the ray's direction. 0 from the camera, a mirror or clear glass.
  pdf: f32,
  // The ray's width, and how much that grows with each metre.
  @if(TEXTURES) cone: vec2f,
  // How far the path has gone straight on through panes.
  @if(PANES) travelled: f32,
  // One more than the material that the path is inside, or 0.
  @if(VOLUMES) medium: u32,
  @if(VOLUMES) hasWavelength: bool,

  // What it finds there.
  found: bool,
  @if(CATCHERS) isCatcher: bool,
  emission: vec3f,
  emissionSource: u32,
  // What the shadow ray adds if it gets through.
  @if(LIGHTS || EMITTERS || ENVIRONMENT_MAP) light: vec3f,
  @if(LIGHTS || EMITTERS || ENVIRONMENT_MAP) lightSource: u32,
  @if(LIGHTS || EMITTERS || ENVIRONMENT_MAP || CATCHERS) shadowRay: Ray,
  // The share of the next ray's light that is passed on. Zero ends the path.
  albedo: vec3f,
  origin: vec3f,
  direction: vec3f,
}

struct ShadowPayload {
  // Panes tint it.
  light: vec3f,
  lit: bool,
}

// The dimensions of samplePoint. Each bounce takes two, from FIRST_BOUNCE on.
const CAMERA = 0u;
const WAVELENGTH = 1u;
const FIRST_BOUNCE = 2u;

const FIRST_ROULETTE_BOUNCE = 3;
// How fast a ray widens after a matte bounce. It only picks mip levels, so it errs on the sharp side.
const DIFFUSE_SPREAD = 0.05;

@ray_generation
fn tracePath() -> vec4f {
  let u = samplePoint(CAMERA);
  var ray = lensRay(u.xy, u.zw);
  var hit = SurfacePayload();
  @if(HIDDEN || AREA_LIGHTS || SUNS) hit.kind = CAMERA_RAY;
  // Samples already cover the pixel, so each need filter only a part of it.
  @if(TEXTURES) hit.cone = pixelCone() / 2;
  var radiance = vec3f(0);
  var throughput = vec3f(1);

  loop {
    traceRay(RAY_FLAG_NONE, 0xff, RAY_TYPE_SURFACE, RAY_TYPE_COUNT, 0, ray, &hit);
    @if(CATCHERS) if hit.isCatcher { return caughtShadow(backdrop(hit.emission), hit.shadowRay); }
    radiance += limited(throughput * markLight(hit.emission), hit.bounce > 1);
    if !hit.found || hit.bounce == params.bounces { break; }

    markBounce(BOUNCE_DIFFUSE);
    @if(LIGHTS || EMITTERS || ENVIRONMENT_MAP) let direct = limited(throughput * hit.light, hit.bounce > 0);
    throughput *= hit.albedo;
    @if(LIGHTS || EMITTERS || ENVIRONMENT_MAP) if any(direct > vec3f(0)) {
      let arrived = arriving(direct, hit.shadowRay);
      radiance += markLight(arrived);
    }
    if hit.pdf == 0 { markBounce(BOUNCE_SPECULAR); }

    if all(throughput <= vec3f(0)) { break; }
    if params.roulette && hit.bounce >= FIRST_ROULETTE_BOUNCE {
      let survival = min(largest(throughput), 1);
      if samplePoint(FIRST_BOUNCE + 2 * hit.bounce).w >= survival { break; }
      throughput /= survival;
    }
    ray = Ray(hit.origin, 0, hit.direction, RAY_T_MAX);
    hit.bounce++;
  }
  return vec4f(radiance, select(1, backdrop(radiance).a, !hit.found && hit.bounce == 0));
}

// What is left of `light` at the end of a shadow ray.
fn arriving(light: vec3f, ray: Ray) -> vec3f {
  // To a shadow ray, panes are not opaque.
  @if(PANES) const opacity = RAY_FLAG_FORCE_NON_OPAQUE;
  @else const opacity = RAY_FLAG_NONE;
  const flags = RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH | RAY_FLAG_SKIP_CLOSEST_HIT_SHADER | opacity;
  var shadow = ShadowPayload(light, false);
  traceRay(flags, 0xff, RAY_TYPE_SHADOW, RAY_TYPE_COUNT, 1, ray, &shadow);
  return select(vec3f(0), shadow.light, shadow.lit);
}

fn caughtShadow(behind: vec4f, ray: Ray) -> vec4f {
  let lit = arriving(vec3f(1), ray);
  return vec4f(markLight(behind.rgb * lit), mix(1, behind.a, largest(lit)));
}

fn limited(light: vec3f, hasBounced: bool) -> vec3f {
  if params.clamp == 0 || !hasBounced { return light; }
  return light * (params.clamp / max(largest(light), params.clamp));
}

// This and the miss stage write the whole payload, so that what they find takes up no registers on the ray's way there.
@closest_hit
fn surfaceHit(payload: ptr<function, SurfacePayload>) {
  var next = carriedOn(payload);
  next.found = true;
  var surface = currentSurface();
  @if(TEXTURES) next.cone.x += next.cone.y * rayTCurrent();
  @if(TEXTURES) if hasFlag(surface.material, TEXTURED) { surface.footprint = uvFootprint(currentHit(), next.cone.x); }
  var material = materialAt(surface);

  var met = MetLight(emissionOf(material, surface), GLOWING_OBJECT + instanceIndex());
  @if(EMITTERS) if any(met.radiance > vec3f(0)) { met.radiance *= glowWeight(departureOf(next), surface.position, surface.faceNormal); }
  passLights(&met, next);
  var tint = vec3f(1);
  @if(VOLUMES) {
    // A back face says what the ray was in, even if the path began there or has since left something inside it.
    if !surface.isFront && material.transmission > 0 { next.medium = surface.material + 1; }
    if next.medium != 0 { tint = transmittance(next.medium - 1, rayTCurrent()); }
  }
  next.emission = tint * met.radiance;
  next.emissionSource = met.source;
  @if(VOLUMES) if dispersionOf(surface.material) > 0 {
    let u = samplePoint(WAVELENGTH).x;
    material.ior = dispersedIor(material.ior, dispersionOf(surface.material), u);
    if !next.hasWavelength { tint *= wavelengthColor(u); }
    next.hasWavelength = true;
  }

  // Picking the light first keeps its registers and the BSDF's from being needed at once.
  let dimension = FIRST_BOUNCE + 2 * next.bounce;
  @if(LIGHTS || EMITTERS || ENVIRONMENT_MAP) let light = pickLight(surface.position, samplePoint(dimension + 1).xyz);
  let bsdf = makeBsdf(surface, material, layersAt(currentHit(), surface), worldRayDirection());
  @if(LIGHTS || EMITTERS || ENVIRONMENT_MAP) if any(light.irradiance > vec3f(0)) {
    let scattered = evaluateBsdf(bsdf, light.direction);
    next.light = tint * light.irradiance * scattered.value * misWeight(light.pdf, scattered.pdf);
    next.lightSource = light.source;
    next.shadowRay = spawnRay(surface, light.direction, light.distance);
  }

  let sample = sampleBsdf(bsdf, samplePoint(dimension).xyz);
  next.albedo = tint * sample.weight;
  next.origin = offsetPosition(surface, sample.isTransmitted);
  next.direction = sample.direction;
  @if(VOLUMES) if sample.isTransmitted && !bsdf.glass.isThin { next.medium = select(0, surface.material + 1, surface.isFront); }
  // A shadow ray passes a pane too, so for sharing light between the two, the path has not left its last surface.
  @if(PANES) let isStraightOn = sample.isTransmitted && hasFlag(surface.material, PANE);
  @else const isStraightOn = false;
  @if(PANES) next.travelled = select(0, next.travelled + rayTCurrent(), isStraightOn);
  if !isStraightOn {
    next.pdf = sample.pdf;
    // A matte surface's bounces bring it the light of the sky, so they are its shadow rays too.
    @if(HIDDEN || AREA_LIGHTS || SUNS) next.kind = select(REFLECTION_RAY, SHADOW_RAY, sample.isDiffuse);
    @if(TEXTURES) if sample.pdf > 0 { next.cone.y = max(next.cone.y, DIFFUSE_SPREAD * inverseSqrt(max(sample.pdf, 1))); }
  }

  @if(CATCHERS) if next.bounce == 0 && hasFlag(surface.material, SHADOW_CATCHER) {
    next.isCatcher = true;
    next.emission = environmentRadiance(worldRayDirection());
    next.shadowRay = catcherRay(surface, FIRST_BOUNCE);
  }
  *payload = next;
}

@miss
fn environmentMiss(payload: ptr<function, SurfacePayload>) {
  var next = carriedOn(payload);
  var met = meetEnvironment(departureOf(next), worldRayDirection());
  @if(SUNS) if next.kind != CAMERA_RAY { meetSuns(&met, departureOf(next), worldRayDirection()); }
  passLights(&met, next);
  next.emission = select(met.radiance, backdrop(met.radiance).rgb, next.bounce == 0);
  next.emissionSource = met.source;
  *payload = next;
}

fn carriedOn(path: ptr<function, SurfacePayload>) -> SurfacePayload {
  var next = SurfacePayload();
  next.bounce = path.bounce;
  @if(HIDDEN || AREA_LIGHTS || SUNS) next.kind = path.kind;
  @if(LIGHTS || EMITTERS || ENVIRONMENT_MAP) next.pdf = path.pdf;
  @if(TEXTURES) next.cone = path.cone;
  @if(PANES) next.travelled = path.travelled;
  @if(VOLUMES) next.medium = path.medium;
  @if(VOLUMES) next.hasWavelength = path.hasWavelength;
  return next;
}

fn travelledBy(path: SurfacePayload) -> f32 {
  @if(PANES) return path.travelled;
  @else return 0;
}

fn departureOf(path: SurfacePayload) -> Departure {
  return Departure(worldRayOrigin() - travelledBy(path) * worldRayDirection(), path.pdf);
}

// Lights show in reflections, but not to the camera.
fn passLights(met: ptr<function, MetLight>, path: SurfacePayload) {
  @if(AREA_LIGHTS) if path.kind != CAMERA_RAY {
    meetAreaLights(met, departureOf(path), worldRayDirection(), travelledBy(path), travelledBy(path) + rayTCurrent());
  }
}

@miss
fn shadowMiss(payload: ptr<function, ShadowPayload>) {
  payload.lit = true;
}

@any_hit
fn surfaceAlpha(payload: ptr<function, SurfacePayload>) {
  let material = materialAt(currentSurface());
  // What casts no shadow may still glow.
  @if(HIDDEN) if isHiddenFrom(currentHit(), payload.kind) && (payload.kind != SHADOW_RAY || all(material.emission == vec3f(0))) {
    ignoreHit();
  }
  if isHole(material.opacity) { ignoreHit(); }
}

@any_hit
fn shadowAlpha(payload: ptr<function, ShadowPayload>) {
  let surface = currentSurface();
  let material = materialAt(surface);
  if isHiddenFrom(currentHit(), SHADOW_RAY) || isHole(material.opacity) { ignoreHit(); }
  @if(PANES) if hasFlag(surface.material, PANE) {
    let glass = glassOf(surface, material, layersAt(currentHit(), surface));
    payload.light *= splitAt(Facets(), glass, abs(dot(surface.normal, worldRayDirection()))).transmitted;
    ignoreHit();
  }
}
