// A quick, quiet picture of any scene for the debugger to draw rays over. It uses no shader table, so it runs beside
// whatever pipeline is loaded. Alpha is the distance along the view, or 0 where there is nothing.
import rayscope::camera::cameraRay;
import rayscope::geometry::{customSurface, primitiveBox};
import rayscope::material::materialAt;
import rayscope::surface::surfaceAt;

// What lies both on the eye's side of a plane and above a height is left out, which opens a room like a doll's house.
// A `cutNormal` of zero cuts nothing.
struct Params {
  cutNormal: vec3f,
  cutOffset: f32,
  cutHeight: f32,
}

fn distanceCutAway(ray: Ray) -> f32 {
  let approach = dot(params.cutNormal, ray.direction);
  if approach <= 0 || ray.origin.y < params.cutHeight { return 0; }
  let toPlane = max((params.cutOffset - dot(params.cutNormal, ray.origin)) / approach, 0);
  if ray.direction.y >= 0 { return toPlane; }
  return min(toPlane, (params.cutHeight - ray.origin.y) / ray.direction.y);
}

@ray_generation
fn overview() -> vec4f {
  var ray = cameraRay(vec2f(0.5));
  ray.tMin = distanceCutAway(ray);
  var query: RayQuery;
  var boxNormal = vec3f();
  traceRayInline(&query, RAY_FLAG_NONE, 0xff, ray);
  while proceed(&query) {
    if candidateType(&query) == CANDIDATE_NON_OPAQUE_TRIANGLE {
      if materialAt(surfaceAt(candidateHit(&query), ray.direction)).opacity > 0 { commitNonOpaqueTriangleHit(&query); }
      continue;
    }
    // Only an intersection stage knows a procedural shape, so its box stands for it.
    let box = primitiveBox(candidateInstanceIndex(&query), candidateGeometryIndex(&query), candidatePrimitiveIndex(&query));
    let direction = candidateObjectRayDirection(&query);
    let safe = select(direction, vec3f(1e-20), direction == vec3f());
    let toLow = (box.low - candidateObjectRayOrigin(&query)) / safe;
    let toHigh = (box.high - candidateObjectRayOrigin(&query)) / safe;
    let near = min(toLow, toHigh);
    let far = max(toLow, toHigh);
    let t = max(max(near.x, near.y), near.z);
    if t > ray.tMin && t <= min(min(far.x, far.y), min(far.z, committedRayT(&query))) {
      commitProceduralPrimitiveHit(&query, t);
      boxNormal = normalize((vec3f(near == vec3f(t)) * candidateWorldToObject(&query)).xyz);
    }
  }
  if committedStatus(&query) == COMMITTED_NOTHING { return vec4f(); }

  var surface = customSurface(committedInstanceIndex(&query), committedGeometryIndex(&query), vec3f(), boxNormal, 0);
  if committedStatus(&query) == COMMITTED_TRIANGLE_HIT { surface = surfaceAt(committedHit(&query), ray.direction); }
  let light = 0.2 + 0.55 * abs(dot(surface.normal, ray.direction)) + 0.25 * max(surface.normal.y, 0);
  return vec4f(mix(materialAt(surface).baseColor, vec3f(0.5), 0.5) * light, committedRayT(&query));
}
