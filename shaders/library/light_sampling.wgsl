// Both ways to find light, with the weights that make them count once together (multiple importance sampling): aim at a
// light that was picked, or follow a bounce and see what it meets.
import rayscope::runtime::bindings::{scene, tableWord};
import super::environment::{environmentPdf, environmentRadiance, sampleEnvironment};
import super::light_tree::{
  NO_EMITTER, emitterChance, emitterOfLeaf, emitterOfTriangle, importance, nextAreaLight, nodeAfter, pickEmitter, triangleRun
};
import super::lights::{lightAt, lightPdf, meetLight, sampleLight};
import super::material::{emissionOf, materialAt};
import super::sampling::{misWeight, reuse};
import super::surface::spawnRay;
import super::triangle::{TrianglePoint, flatSurface, triangleArea};

// Where light came from, for the debugger: a light's index, a glowing instance's index plus GLOWING_OBJECT, or this.
const ENVIRONMENT = 0xffffffffu;
const GLOWING_OBJECT = 0x40000000u;

struct PickedLight {
  direction: vec3f,
  distance: f32,
  // Over the chance of the pick, so that it stands for all lights.
  irradiance: vec3f,
  // By solid angle, with that chance. 0 for a light with no size.
  pdf: f32,
  source: u32,
}

// Where a ray left its last surface, and the density of its direction there.
struct Departure {
  point: vec3f,
  pdf: f32,
}

struct MetLight {
  radiance: vec3f,
  source: u32,
}

// Of the tree, and of the suns with the environment's map. Emitters that the sky outshines get fewer shadow rays.
fn groupChances(point: vec3f) -> vec2f {
  @if(SUNS || ENVIRONMENT_MAP) const DISTANT = 1.0;
  @else const DISTANT = 0.0;
  @if(LAMPS || EMITTERS) let near = (1 - DISTANT / 2) * clamp(importance(1, point) * scene.treeUrgency, scene.treeFloor, 1);
  @else let near = 0.0;
  return vec2f(near, DISTANT * (1 - near));
}

// `u.z` picks a light, and `u.xy` a point of it. The irradiance is zero if there is none to aim at.
fn pickLight(point: vec3f, u: vec3f) -> PickedLight {
  let chances = groupChances(point);
  var picked = PickedLight(vec3f(0, 1, 0), 0, vec3f(0), 0, ENVIRONMENT);
  var emitter = NO_EMITTER;
  var chance = 0.0;
  @if(LAMPS || EMITTERS) if u.z < chances.x {
    let pick = pickEmitter(point, reuse(u.z, 0, chances.x));
    emitter = pick.emitter;
    chance = chances.x * pick.chance;
    @if(EMITTERS) if emitter != NO_EMITTER && emitter >= scene.lightCount { picked = sampleRun(emitter, point, vec3f(u.xy, pick.u)); }
  }
  @if(SUNS || ENVIRONMENT_MAP) if u.z >= chances.x {
    var left = reuse(u.z, chances.x, chances.y);
    chance = chances.y * scene.mapChance;
    @if(SUNS) for (var sun = 0u; sun < scene.sunCount && left >= 0; sun++) {
      left -= sunChance(sun);
      if left < 0 {
        emitter = sunIndex(sun);
        chance = chances.y * sunChance(sun);
      }
    }
    @if(ENVIRONMENT_MAP) if left >= 0 {
      let direction = sampleEnvironment(u.xy);
      let pdf = environmentPdf(direction);
      picked = PickedLight(direction, RAY_T_MAX, environmentRadiance(direction) / max(pdf, 1e-30), pdf, ENVIRONMENT);
    }
  }
  @if(LIGHTS) if emitter < scene.lightCount {
    let sample = sampleLight(emitter, point, u.xy);
    let pdf = lightPdf(lightAt(emitter), point, sample.direction, sample.distance);
    picked = PickedLight(sample.direction, sample.distance, sample.irradiance, pdf, emitter);
  }
  picked.irradiance *= select(0, 1 / chance, chance > 0);
  picked.pdf *= chance;
  return picked;
}

fn sunIndex(sun: u32) -> u32 {
  return tableWord(scene.sunRow, 2 * sun);
}

fn sunChance(sun: u32) -> f32 {
  return bitcast<f32>(tableWord(scene.sunRow, 2 * sun + 1));
}

fn sampleRun(emitter: u32, point: vec3f, u: vec3f) -> PickedLight {
  let run = triangleRun(emitter);
  let primitive = run.first + min(u32(u.z * f32(run.count)), run.count - 1);
  let barycentrics = sqrt(u.x) * vec2f(1 - u.y, u.y);
  // Which side the point is on is not known yet, so take one, and turn round if it was the other.
  var surface = flatSurface(TrianglePoint(run.instance, run.geometry, primitive, barycentrics), vec3f(0.48, 0.6, 0.64));
  if dot(surface.faceNormal, point - surface.position) < 0 { surface.isFront = !surface.isFront; }
  let offset = spawnRay(surface, point - surface.position, 0).origin - point;
  let distance = length(offset);
  let direction = offset / max(distance, 1e-30);
  let pdf = runPdf(run.count, triangleArea(run.instance, run.geometry, primitive), distance, dot(surface.faceNormal, direction));
  let material = materialAt(surface);
  let irradiance = select(vec3f(0), emissionOf(material, surface) * material.opacity / pdf, pdf > 0 && pdf < 1e30);
  // Stopping a little short keeps the shadow ray from meeting the emitter itself.
  return PickedLight(direction, 0.999 * distance, irradiance, pdf, GLOWING_OBJECT + run.instance);
}

fn runPdf(count: u32, area: f32, distance: f32, cosine: f32) -> f32 {
  return distance * distance / max(f32(count) * area * abs(cosine), 1e-30);
}

// In a closest-hit stage, the share of the surface's glow that counts for a ray that found it by itself.
fn glowWeight(departure: Departure, position: vec3f, faceNormal: vec3f) -> f32 {
  @if(EMITTERS) if departure.pdf > 0 {
    let emitter = emitterOfTriangle(instanceIndex(), geometryIndex(), primitiveIndex());
    if emitter == NO_EMITTER { return 1; }
    let area = triangleArea(instanceIndex(), geometryIndex(), primitiveIndex());
    let pdf = runPdf(triangleRun(emitter).count, area, distance(position, departure.point), dot(faceNormal, worldRayDirection()));
    return misWeight(departure.pdf, groupChances(departure.point).x * emitterChance(emitter, departure.point) * pdf);
  }
  return 1;
}

// Adds the spheres and rectangles that a ray passes between `near` and `far` of its departure. They block nothing.
fn meetAreaLights(met: ptr<function, MetLight>, departure: Departure, direction: vec3f, near: f32, far: f32) {
  var leaf = nextAreaLight(1, departure.point, direction);
  while leaf != 0 {
    let index = emitterOfLeaf(leaf);
    let light = lightAt(index);
    let hit = meetLight(light, departure.point, direction);
    if any(hit.radiance > vec3f(0)) && hit.distance >= near && hit.distance < far {
      let chance = groupChances(departure.point).x * emitterChance(index, departure.point);
      let pdf = chance * lightPdf(light, departure.point, direction, hit.distance);
      *met = MetLight(met.radiance + hit.radiance * misWeight(departure.pdf, pdf), index);
    }
    leaf = nextAreaLight(nodeAfter(leaf), departure.point, direction);
  }
}

fn meetEnvironment(departure: Departure, direction: vec3f) -> MetLight {
  var met = MetLight(environmentRadiance(direction), ENVIRONMENT);
  @if(ENVIRONMENT_MAP) {
    met.radiance *= misWeight(departure.pdf, groupChances(departure.point).y * scene.mapChance * environmentPdf(direction));
  }
  return met;
}

fn meetSuns(met: ptr<function, MetLight>, departure: Departure, direction: vec3f) {
  for (var sun = 0u; sun < scene.sunCount; sun++) {
    let light = lightAt(sunIndex(sun));
    let radiance = meetLight(light, departure.point, direction).radiance;
    if any(radiance > vec3f(0)) {
      let pdf = groupChances(departure.point).y * sunChance(sun) * lightPdf(light, departure.point, direction, RAY_T_MAX);
      *met = MetLight(met.radiance + radiance * misWeight(departure.pdf, pdf), sunIndex(sun));
    }
  }
}
