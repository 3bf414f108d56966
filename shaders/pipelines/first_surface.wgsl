// What a ray meets first, found with no shader table, so that it serves beside whatever pipeline is loaded.
import rayscope::camera::pixelCone;
import rayscope::detail::{mappedNormal, uvFootprint};
import rayscope::geometry::{customSurface, primitiveBox};
import rayscope::material::materialAt;
import rayscope::random::{unitFloat, xxhash32};
import rayscope::surface::{Surface, surfaceAt};
import rayscope::visibility::isHiddenFrom;

struct FirstSurface {
  found: bool,
  t: f32,
  instance: u32,
  geometry: u32,
  surface: Surface,
}

// It passes what is hidden from `rayKind`. A see-through layer stops it by chance, or, with a seed of 0, if the layer
// is at least half opaque.
fn firstSurface(ray: Ray, rayKind: u32, seed: u32) -> FirstSurface {
  var query: RayQuery;
  var boxNormal = vec3f();
  traceRayInline(&query, RAY_FLAG_NONE, 0xff, ray);
  while proceed(&query) {
    if isHiddenFrom(candidateHit(&query), rayKind) { continue; }
    let ids = vec3u(candidateInstanceIndex(&query), candidateGeometryIndex(&query), candidatePrimitiveIndex(&query));
    if candidateType(&query) == CANDIDATE_NON_OPAQUE_TRIANGLE {
      let threshold = select(unitFloat(xxhash32(ids + seed)), 0.499, seed == 0);
      if materialAt(surfaceAt(candidateHit(&query), ray.direction)).opacity > threshold {
        commitNonOpaqueTriangleHit(&query);
      }
      continue;
    }
    // Only an intersection stage knows a procedural shape, so its box stands for it.
    let box = primitiveBox(ids.x, ids.y, ids.z);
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
  if committedStatus(&query) == COMMITTED_NOTHING { return FirstSurface(); }

  var hit = FirstSurface(true, committedRayT(&query), committedInstanceIndex(&query), committedGeometryIndex(&query), Surface());
  if committedStatus(&query) == COMMITTED_TRIANGLE_HIT {
    hit.surface = surfaceAt(committedHit(&query), ray.direction);
    @if(TEXTURES) {
      hit.surface.footprint = uvFootprint(committedHit(&query), dot(pixelCone() / 2, vec2f(1, hit.t)));
      hit.surface.normal = mappedNormal(committedHit(&query), hit.surface);
    }
  } else {
    let facing = faceForward(boxNormal, ray.direction, boxNormal);
    hit.surface = customSurface(hit.instance, hit.geometry, ray.origin + hit.t * ray.direction, facing, 1e-4 * hit.t);
  }
  return hit;
}
