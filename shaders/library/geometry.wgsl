// Any primitive of the scene, by its instance, geometry and primitive index, whether a ray hit it or not.
import rayscope::runtime::bindings::scene;
import rayscope::runtime::geometry::{ABSENT, cornerVec3s, geometryRecord, triangleIndices, vertexVec3};
import rayscope::runtime::hit::{
  SurfaceRecord, instanceBits, instanceFirstSurface, instanceToWorld, surfaceRecord, worldToInstance
};
import super::surface::Surface;

struct Box {
  low: vec3f,
  high: vec3f,
}

fn instanceCount() -> u32 {
  return scene.instanceCount;
}

fn geometryCount(instance: u32) -> u32 {
  return instanceBits(instance) >> 8;
}

// 0 for boxes, and for a geometry that culling dropped.
fn triangleCount(instance: u32, geometry: u32) -> u32 {
  let surface = surfaceOf(instance, geometry);
  let record = geometryRecord(surface.geometryRow);
  return select(record.primitiveCount, 0, record.indices == ABSENT || (surface.bits & 0xff) == 0);
}

// The three corners in object space, as columns.
fn triangleVertices(instance: u32, geometry: u32, primitive: u32) -> mat3x3f {
  let record = geometryRecord(surfaceOf(instance, geometry).geometryRow);
  return cornerVec3s(record.positions, triangleIndices(record, primitive));
}

// A procedural primitive's box in object space.
fn primitiveBox(instance: u32, geometry: u32, primitive: u32) -> Box {
  let corners = geometryRecord(surfaceOf(instance, geometry).geometryRow).positions;
  return Box(vertexVec3(corners, 2 * primitive), vertexVec3(corners, 2 * primitive + 1));
}

fn instanceObjectToWorld(instance: u32) -> mat4x3f {
  return instanceToWorld(instance);
}

fn instanceWorldToObject(instance: u32) -> mat4x3f {
  return worldToInstance(instance);
}

// A Surface for a point that you found yourself, such as on a procedural shape, for materialAt and spawnRay. `normal`
// is in world space and faces the ray. `error` is how far `position` may be from the true surface.
fn customSurface(instance: u32, geometry: u32, position: vec3f, normal: vec3f, error: f32) -> Surface {
  return Surface(position, normal, normal, vec2f(), vec4f(1), surfaceOf(instance, geometry).material, true, error,
    vec2f(), 0);
}

fn surfaceOf(instance: u32, geometry: u32) -> SurfaceRecord {
  return surfaceRecord(instanceFirstSurface(instance) + geometry);
}
