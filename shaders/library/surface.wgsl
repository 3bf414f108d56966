// The point of a triangle that a ray hit.
import rayscope::runtime::geometry::{
  ABSENT, GeometryRecord, cornerVec3s, geometryRecord, triangleIndices, vertexVec2, vertexVec4
};
import rayscope::runtime::hit::{
  directionToInstance, hitBarycentrics, hitPrimitive, hitSurface, instanceToWorld, isFrontFace, isInstanced,
  isSecondTriangle, leafCorners
};

// In world space. Both normals have unit length and face the side that the ray came from.
struct Surface {
  position: vec3f,
  // The triangle's own.
  faceNormal: vec3f,
  // Interpolated from the vertices, if they have normals.
  normal: vec3f,
  uv: vec2f,
  // The vertex colour, or white.
  color: vec4f,
  material: u32,
  isFront: bool,
  // How far rounding may have put `position` from the triangle.
  error: f32,
  // The second set of UVs.
  uv1: vec2f,
  // How much of `uv` the ray covers, which picks a mip level. At 0, textures are as sharp as they can be.
  footprint: f32,
}

// Eight roundings of a coordinate: enough for the interpolation here and the next ray's triangle test.
const ROUNDING = 0x1p-21f;

// `hit` is currentHit(), or a ray query's committedHit or candidateHit. `direction` is the ray's.
fn surfaceAt(hit: Hit, direction: vec3f) -> Surface {
  let record = hitSurface(hit);
  let corners = leafCorners(hit);
  let apex = select(corners[0], corners[3], isSecondTriangle(hit));
  let edges = mat2x3f(corners[1] - apex, corners[2] - apex);
  let extent = largest(max(abs(edges[0]), abs(edges[1])));

  var surface = Surface();
  surface.position = apex + edges * hit.weights;
  surface.faceNormal = unit(cross(edges[0] / extent, edges[1] / extent), -direction);
  surface.error = ROUNDING * (dot(abs(surface.faceNormal), abs(surface.position)) + extent);
  if isInstanced(hit) { moveToWorld(&surface, hit.entered); }
  surface.faceNormal = faceForward(surface.faceNormal, direction, surface.faceNormal);
  surface.material = record.material;
  surface.isFront = isFrontFace(hit, record.bits);

  let geometry = geometryRecord(record.geometryRow);
  let indices = triangleIndices(geometry, hitPrimitive(hit));
  let weights = cornerWeights(hitBarycentrics(hit));
  surface.normal = surface.faceNormal;
  @if(NORMALS) if geometry.normals != ABSENT {
    let normal = unit(cornerVec3s(geometry.normals, indices) * weights * directionToInstance(record.instance), surface.normal);
    surface.normal = select(-normal, normal, dot(normal, surface.faceNormal) >= 0);
  }
  interpolatePaint(&surface, geometry, indices, weights);
  return surface;
}

fn cornerWeights(barycentrics: vec2f) -> vec3f {
  return vec3f(1 - barycentrics.x - barycentrics.y, barycentrics);
}

fn interpolatePaint(surface: ptr<function, Surface>, geometry: GeometryRecord, indices: vec3u, weights: vec3f) {
  if geometry.uvs != ABSENT { surface.uv = cornerVec2s(geometry.uvs, indices) * weights; }
  @if(MAP_PLACEMENT) if geometry.uvs1 != ABSENT { surface.uv1 = cornerVec2s(geometry.uvs1, indices) * weights; }
  surface.color = vec4f(1);
  @if(COLORS) if geometry.colors != ABSENT { surface.color = cornerVec4s(geometry.colors, indices) * weights; }
}

fn cornerVec2s(start: u32, indices: vec3u) -> mat3x2f {
  return mat3x2f(vertexVec2(start, indices.x), vertexVec2(start, indices.y), vertexVec2(start, indices.z));
}

fn cornerVec4s(start: u32, indices: vec3u) -> mat3x4f {
  return mat3x4f(vertexVec4(start, indices.x), vertexVec4(start, indices.y), vertexVec4(start, indices.z));
}

// In an any-hit or closest-hit stage, the surface that it runs for.
fn currentSurface() -> Surface {
  return surfaceAt(currentHit(), worldRayDirection());
}

// A ray from the surface that cannot hit it again, on whichever side `direction` leaves, at any scale.
fn spawnRay(surface: Surface, direction: vec3f, tMax: f32) -> Ray {
  return Ray(offsetPosition(surface, dot(direction, surface.faceNormal) < 0), 0, direction, tMax);
}

fn offsetPosition(surface: Surface, isBehind: bool) -> vec3f {
  return surface.position + select(surface.error, -surface.error, isBehind) * surface.faceNormal;
}

fn moveToWorld(surface: ptr<function, Surface>, instance: u32) {
  let toWorld = instanceToWorld(instance);
  let stretched = surface.faceNormal * directionToInstance(instance);
  let local = vec4f(surface.position, 1);
  let magnitude = mat4x3f(abs(toWorld[0]), abs(toWorld[1]), abs(toWorld[2]), abs(toWorld[3])) * abs(local);
  surface.position = toWorld * local;
  surface.faceNormal = normalize(stretched);
  surface.error = surface.error / length(stretched) + ROUNDING * dot(abs(surface.faceNormal), magnitude);
}

fn largest(v: vec3f) -> f32 {
  return max(max(v.x, v.y), v.z);
}

// Files hold zero and NaN normals, and slivers can have none.
fn unit(v: vec3f, fallback: vec3f) -> vec3f {
  let squared = dot(v, v);
  let isUsable = bitcast<u32>(squared) - 0x00800000 < 0x7f000000;
  return normalize(select(fallback, v, isUsable));
}
