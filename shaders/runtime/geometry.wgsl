// Reads the vertex data of one geometry.
import super::bindings::{tables, vertexData};

const ABSENT = 0xffffffffu;

// The addresses of its arrays in `vertexData`. Boxes keep their corners in `positions`.
struct GeometryRecord {
  indices: u32,
  positions: u32,
  normals: u32,
  uvs: u32,
  colors: u32,
  primitiveCount: u32,
  uvs1: u32,
  tangents: u32,
}

fn geometryRecord(row: u32) -> GeometryRecord {
  let a = tables[row];
  let b = tables[row + 1];
  return GeometryRecord(a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w);
}

fn triangleIndices(geometry: GeometryRecord, primitive: u32) -> vec3u {
  let at = geometry.indices + 3 * primitive;
  return vec3u(vertexData[at], vertexData[at + 1], vertexData[at + 2]);
}

fn vertexVec2(start: u32, index: u32) -> vec2f {
  let at = start + 2 * index;
  return bitcast<vec2f>(vec2u(vertexData[at], vertexData[at + 1]));
}

fn vertexVec3(start: u32, index: u32) -> vec3f {
  let at = start + 3 * index;
  return bitcast<vec3f>(vec3u(vertexData[at], vertexData[at + 1], vertexData[at + 2]));
}

fn vertexVec4(start: u32, index: u32) -> vec4f {
  return vec4f(vertexVec2(start, 2 * index), vertexVec2(start, 2 * index + 1));
}

fn cornerVec3s(start: u32, indices: vec3u) -> mat3x3f {
  return mat3x3f(vertexVec3(start, indices.x), vertexVec3(start, indices.y), vertexVec3(start, indices.z));
}
