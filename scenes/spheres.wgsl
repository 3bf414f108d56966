// 100,000 spheres and not one vertex. The tree holds a grid of boxes, and an intersection stage says what is in each.
import rayscope::environment::environmentRadiance;
import rayscope::geometry::{customSurface, primitiveBox};
import rayscope::jitter::jitteredCameraRay;
import rayscope::lights::{lightCount, sampleLight};
import rayscope::random::{random2, sampleSeed};
import rayscope::shading::{ShadingPoint, ambient, blinnPhong, currentPoint, facesLight, shadingPoint, shadowRay};

struct Params {
  // The height of the waves, in cells.
  @range(0, 10) @default(8) swell: f32,
}

// Colours from the bottom of the grid to the top.
@data var palette: array<vec3f>;

const GRID = vec3f(100, 20, 50);

// What the intersection stage hands to closest-hit.
struct SphereAttributes {
  normal: vec3f,
  // From 0 at the bottom of the grid to 1 at the top.
  height: f32,
}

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

// It works in object space, where a cell is a unit cube. t is the same there as in the world.
@intersection
fn intersectSphere() {
  let box = primitiveBox(instanceIndex(), geometryIndex(), primitiveIndex());
  let center = (box.low + box.high) / 2;
  let radius = radiusAt(center);
  let direction = objectRayDirection();
  let offset = objectRayOrigin() - center;

  // Measuring from the ray's nearest point to the centre keeps the digits that the school formula loses.
  let tNearest = -dot(offset, direction) / dot(direction, direction);
  let nearest = offset + tNearest * direction;
  let inside = radius * radius - dot(nearest, nearest);
  if inside < 0 { return; }
  let halfChord = sqrt(inside / dot(direction, direction));
  // A ray that starts within the sphere meets its far side. reportHit refuses a t outside the ray's interval.
  let along = select(halfChord, -halfChord, tNearest - halfChord >= rayTMin());
  reportHit(tNearest + along, 0, SphereAttributes((nearest + along * direction) / radius, center.y / GRID.y));
}

// Spheres fill their cells under the waves, and shrink to spray above them.
fn radiusAt(center: vec3f) -> f32 {
  let wave = sin(0.13 * center.x + 2 * sin(0.07 * center.z)) * cos(0.1 * center.z - 0.03 * center.x - 1);
  return clamp(0.14 * (GRID.y / 2 + params.swell * wave - center.y) + 0.3, 0.02, 0.49);
}

@closest_hit
fn shadeSphere(payload: ptr<function, Payload>, sphere: SphereAttributes) {
  let position = worldRayOrigin() + rayTCurrent() * worldRayDirection();
  let normal = normalize(objectToWorld() * vec4f(sphere.normal, 0));
  let facing = faceForward(normal, worldRayDirection(), normal);
  let surface = customSurface(instanceIndex(), geometryIndex(), position, facing, 1e-5 * (1 + rayTCurrent()));
  var point = shadingPoint(surface, worldRayDirection());
  let place = sphere.height * f32(arrayLength(&palette) - 1);
  point.diffuse = mix(palette[u32(place)], palette[u32(place) + 1], fract(place));
  payload.color = lit(point);
}

@closest_hit
fn shadeTriangle(payload: ptr<function, Payload>) {
  payload.color = lit(currentPoint());
}

// Shadow rays run the intersection stage too.
fn lit(point: ShadingPoint) -> vec3f {
  var seed = sampleSeed();
  var color = ambient(point);
  for (var index = 0u; index < lightCount(); index++) {
    let light = sampleLight(index, point.surface.position, random2(&seed));
    if !facesLight(point, light) { continue; }
    var shadow = ShadowPayload(false);
    traceRay(
      RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH | RAY_FLAG_SKIP_CLOSEST_HIT_SHADER,
      0xff, RAY_TYPE_SHADOW, RAY_TYPE_COUNT, 1, shadowRay(point, light), &shadow);
    if shadow.lit { color += blinnPhong(point, light); }
  }
  return color;
}

@miss
fn background(payload: ptr<function, Payload>) {
  payload.color = environmentRadiance(worldRayDirection());
}

@miss
fn shadowMiss(payload: ptr<function, ShadowPayload>) {
  payload.lit = true;
}
