// The lab's starter: a ray caster with seven gaps, each marked GAP. docs/lab.md is the worksheet.
import rayscope::camera::cameraFrame;
import rayscope::environment::environmentRadiance;
import rayscope::lights::{LightSample, lightCount, sampleLight};
import rayscope::material::materialAt;
import rayscope::random::{random2, sampleSeed};
import rayscope::sampling::PI;
import rayscope::surface::{Surface, currentSurface};
import super::lab_common::{Branch, Payload, ShadowPayload, testRayOr};

@ray_generation
fn traceCamera() -> vec4f {
  // The first sample goes through the middle of its pixel. The others spread out, which smooths edges.
  var seed = sampleSeed();
  let within = select(random2(&seed), vec2f(0.5), sampleIndex() == 0);
  let position = (vec2f(dispatchRaysIndex().xy) + within) / vec2f(dispatchRaysDimensions().xy);
  let ray = testRayOr(rayThrough((2 * position - 1) * vec2f(1, -1)));
  var payload = Payload(vec3f(0), 0);
  traceRay(RAY_FLAG_NONE, 0xff, RAY_TYPE_CAMERA, RAY_TYPE_COUNT, 0, ray, &payload);
  return vec4f(payload.color, 1);
}

// `film` runs from -1,-1 at the picture's bottom left to 1,1 at its top right.
fn rayThrough(film: vec2f) -> Ray {
  let camera = cameraFrame();
  let across = film.x * camera.right + film.y * camera.up;
  // GAP 1: these rays are parallel. Start them all at the eye, and aim each at its point of the image plane.
  return Ray(camera.eye + 7 * across, 0, camera.forward, RAY_T_MAX);
}

// Runs when a ray enters the box round this triangle.
@intersection
fn hitTriangle() {
  let corner = vec3f(0, 0, 0);
  let edge1 = vec3f(1, 0, 0) - corner;
  let edge2 = vec3f(0, 1, 0) - corner;
  let offset = objectRayOrigin() - corner;
  let direction = objectRayDirection();
  // GAP 2: solve offset + t * direction = u * edge1 + v * edge2. If u and v lie in the triangle, call
  // `_ = reportHit(t, 0, vec2f(u, v));`.
}

@closest_hit
fn paintTriangle(payload: ptr<function, Payload>, uv: vec2f) {
  payload.color = markLight(vec3f(1 - uv.x - uv.y, uv));
}

@closest_hit
fn shade(payload: ptr<function, Payload>) {
  let surface = currentSurface();
  let material = materialAt(surface);
  var reflected = Branch();
  var refracted = Branch();
  if material.transmission > 0 { refracted = refraction(surface); }
  if material.transmission > 0 || material.metallic > 0 { reflected = reflection(surface, 1 - refracted.share); }
  payload.color = localColor(surface, (1 - reflected.share - refracted.share) * material.baseColor);
  payload.color += material.baseColor * follow(surface, reflected, payload.bounce);
  payload.color += material.baseColor * follow(surface, refracted, payload.bounce);
}

fn localColor(surface: Surface, albedo: vec3f) -> vec3f {
  markBounce(BOUNCE_DIFFUSE);
  let ambient = params.ambient * albedo * environmentRadiance(surface.normal);
  debugPrint(surface.normal, ambient);
  var color = ambient;
  for (var index = 0u; index < lightCount(); index++) {
    let light = sampleLight(index, surface.position, vec2f(0));
    if dot(surface.faceNormal, light.direction) > 0 && isLit(surface, light) { color += phong(surface, albedo, light); }
  }
  return markLight(color);
}

fn phong(surface: Surface, albedo: vec3f, light: LightSample) -> vec3f {
  let toViewer = -normalize(worldRayDirection());
  // GAP 3: Lambert's law and a highlight, with params.diffuse, params.specular and params.shininess.
  let diffuse = 0.6 * albedo;
  let specular = 0.0;
  debugPrint(light.direction, diffuse, specular);
  return (diffuse + specular) * light.irradiance / PI;
}

// A ray that starts on the side of the surface that it leaves by.
fn rayFrom(surface: Surface, direction: vec3f, tMax: f32) -> Ray {
  let side = sign(dot(direction, surface.faceNormal));
  return Ray(surface.position + side * params.offset * surface.faceNormal, 0, direction, tMax);
}

fn isLit(surface: Surface, light: LightSample) -> bool {
  // GAP 4: trace a ray towards the light, with a ShadowPayload, RAY_TYPE_SHADOW and miss index 1.
  return true;
}

// What the branch adds to the surface's colour. Its ray may run `shade` again.
fn follow(surface: Surface, branch: Branch, bounce: u32) -> vec3f {
  if branch.share == 0 { return vec3f(0); }
  let isCutOff = bounce == params.bounces;
  if isCutOff {
    debugPrint(isCutOff);
    return vec3f(0);
  }
  markBounce(BOUNCE_SPECULAR);
  var next = Payload(vec3f(0), bounce + 1);
  let ray = rayFrom(surface, branch.direction, RAY_T_MAX);
  traceRay(RAY_FLAG_NONE, 0xff, RAY_TYPE_CAMERA, RAY_TYPE_COUNT, 0, ray, &next);
  return branch.share * next.color;
}

fn reflection(surface: Surface, share: f32) -> Branch {
  // GAP 5: return the mirrored direction, with `share`.
  return Branch();
}

fn refraction(surface: Surface) -> Branch {
  // The index on the ray's side over that on the other.
  let ratio = select(params.ior, 1 / params.ior, surface.isFront);
  // GAP 6: return the bent direction, with the share of light that gets through.
  return Branch();
}

// Runs for each hit on the screen that may count, unless the screen is opaque.
@any_hit
fn perforate() {
  // GAP 7: cut holes, by calling ignoreHit() for some values of currentSurface().uv.
}
