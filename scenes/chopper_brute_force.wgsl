// Ray tracing with no acceleration structure: every ray tests every triangle.
import rayscope::environment::environmentRadiance;
import rayscope::geometry::{geometryCount, instanceCount, instanceWorldToObject, triangleCount, triangleVertices};
import rayscope::jitter::jitteredCameraRay;
import rayscope::triangle::TrianglePoint;
import super::chopper_shading::{isCutOut, shadeFlat};

struct Crossing {
  // Negative for a miss.
  t: f32,
  barycentrics: vec2f,
}

// Möller and Trumbore (1997): solves origin + t * direction = corner + u * edge1 + v * edge2 by Cramer's rule.
fn crossTriangle(origin: vec3f, direction: vec3f, corners: mat3x3f) -> Crossing {
  let edge1 = corners[1] - corners[0];
  let edge2 = corners[2] - corners[0];
  let p = cross(direction, edge2);
  let volume = dot(edge1, p);
  if volume == 0 { return Crossing(-1, vec2f()); }

  let offset = origin - corners[0];
  let q = cross(offset, edge1);
  let u = dot(offset, p) / volume;
  let v = dot(direction, q) / volume;
  let isInside = u >= 0 && v >= 0 && u + v <= 1;
  return Crossing(select(-1, dot(edge2, q) / volume, isInside), vec2f(u, v));
}

@ray_generation
fn testEveryTriangle() -> vec4f {
  var ray = jitteredCameraRay();
  var nearest = TrianglePoint();
  for (var instance = 0u; instance < instanceCount(); instance++) {
    // Moving the ray is cheaper than moving the triangles. Its direction is not normalised again, so t stays the same.
    let toObject = instanceWorldToObject(instance);
    let origin = toObject * vec4f(ray.origin, 1);
    let direction = toObject * vec4f(ray.direction, 0);
    for (var geometry = 0u; geometry < geometryCount(instance); geometry++) {
      let count = triangleCount(instance, geometry);
      for (var primitive = 0u; primitive < count; primitive++) {
        markTriangleTest(instance, geometry);
        let crossing = crossTriangle(origin, direction, triangleVertices(instance, geometry, primitive));
        let hit = TrianglePoint(instance, geometry, primitive, crossing.barycentrics);
        if crossing.t > ray.tMin && crossing.t < ray.tMax && !isCutOut(hit, ray.direction) {
          nearest = hit;
          ray.tMax = crossing.t;
        }
      }
    }
  }
  if ray.tMax == RAY_T_MAX { return vec4f(environmentRadiance(ray.direction), 1); }
  return vec4f(shadeFlat(nearest, ray.direction), 1);
}
