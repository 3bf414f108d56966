// A point of any triangle, by its indices, whether the tree found it or your own code did.
import rayscope::runtime::geometry::{ABSENT, geometryRecord, triangleIndices, vertexVec2, vertexVec4};
import super::geometry::{customSurface, instanceObjectToWorld, surfaceOf, triangleVertices};
import super::surface::{ROUNDING, Surface, unit};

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
  let linear = mat3x3f(toWorld[0], toWorld[1], toWorld[2]);
  let corners = linear * triangleVertices(point.instance, point.geometry, point.primitive);
  let weights = vec3f(1 - point.barycentrics.x - point.barycentrics.y, point.barycentrics);
  let normal = unit(cross(corners[1] - corners[0], corners[2] - corners[0]), -direction);
  let error = 2 * ROUNDING * length(abs(corners[0]) + abs(corners[1]) + abs(corners[2]) + abs(toWorld[3]));
  let position = corners * weights + toWorld[3];
  var surface = customSurface(point.instance, point.geometry, position, faceForward(normal, direction, normal), error);
  // Mirroring an instance leaves its facing as it was.
  surface.isFront = (dot(normal, direction) < 0) == (determinant(linear) > 0);

  let record = geometryRecord(surfaceOf(point.instance, point.geometry).geometryRow);
  let indices = triangleIndices(record, point.primitive);
  if record.uvs != ABSENT {
    let at = record.uvs;
    surface.uv = mat3x2f(vertexVec2(at, indices.x), vertexVec2(at, indices.y), vertexVec2(at, indices.z)) * weights;
  }
  @if(COLORS) if record.colors != ABSENT {
    let at = record.colors;
    surface.color = mat3x4f(vertexVec4(at, indices.x), vertexVec4(at, indices.y), vertexVec4(at, indices.z)) * weights;
  }
  return surface;
}
