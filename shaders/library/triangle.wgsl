// A point of any triangle, by its indices, whether the tree found it or your own code did.
import rayscope::runtime::geometry::{geometryRecord, triangleIndices};
import super::geometry::{customSurface, instanceObjectToWorld, surfaceOf, triangleVertices};
import super::surface::{ROUNDING, Surface, cornerWeights, interpolatePaint, unit};

struct TrianglePoint {
  instance: u32,
  geometry: u32,
  primitive: u32,
  // The weights of vertices 1 and 2.
  barycentrics: vec2f,
}

// Both normals are the triangle's own, and face a ray that travels along `direction`.
fn flatSurface(point: TrianglePoint, direction: vec3f) -> Surface {
  let toWorld = instanceObjectToWorld(point.instance);
  let corners = turnedCorners(point.instance, point.geometry, point.primitive);
  let weights = cornerWeights(point.barycentrics);
  let normal = unit(cross(corners[1] - corners[0], corners[2] - corners[0]), -direction);
  let error = 2 * ROUNDING * length(abs(corners[0]) + abs(corners[1]) + abs(corners[2]) + abs(toWorld[3]));
  let position = corners * weights + toWorld[3];
  var surface = customSurface(point.instance, point.geometry, position, faceForward(normal, direction, normal), error);
  // Mirroring an instance leaves its facing as it was.
  surface.isFront = (dot(normal, direction) < 0) == (determinant(linearPart(point.instance)) > 0);

  let record = geometryRecord(surfaceOf(point.instance, point.geometry).geometryRow);
  interpolatePaint(&surface, record, triangleIndices(record, point.primitive), weights);
  return surface;
}

fn linearPart(instance: u32) -> mat3x3f {
  let toWorld = instanceObjectToWorld(instance);
  return mat3x3f(toWorld[0], toWorld[1], toWorld[2]);
}

// In world space, but for the instance's translation.
fn turnedCorners(instance: u32, geometry: u32, primitive: u32) -> mat3x3f {
  return linearPart(instance) * triangleVertices(instance, geometry, primitive);
}

fn triangleArea(instance: u32, geometry: u32, primitive: u32) -> f32 {
  let corners = turnedCorners(instance, geometry, primitive);
  return length(cross(corners[1] - corners[0], corners[2] - corners[0])) / 2;
}
