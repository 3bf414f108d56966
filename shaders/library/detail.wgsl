// What textures need to know of a triangle: how much of them a ray covers, and which way they run.
import rayscope::runtime::geometry::{ABSENT, geometryRecord, triangleIndices};
import rayscope::runtime::hit::{hitBarycentrics, hitPrimitive, hitSurface, isInstanced, isSecondTriangle, leafCorners};
import super::material::{NORMAL_MAP, mapAt, mapOf, materialRow};
import super::surface::{Surface, cornerVec2s, cornerVec4s, cornerWeights, unit};
import super::triangle::{linearPart, turnedCorners};

// For `Surface.footprint`, from the width of the ray's cone at the hit (Akenine-Möller et al. 2021). It takes the
// footprint's narrow side, so a floor that is seen at a slant stays sharp.
fn uvFootprint(hit: Hit, width: f32) -> f32 {
  let geometry = geometryRecord(hitSurface(hit).geometryRow);
  if geometry.uvs == ABSENT { return 0; }
  let uvs = cornerVec2s(geometry.uvs, triangleIndices(geometry, hitPrimitive(hit)));
  let corners = leafCorners(hit);
  let apex = select(corners[0], corners[3], isSecondTriangle(hit));
  var edges = mat2x3f(corners[1] - apex, corners[2] - apex);
  if isInstanced(hit) { edges = linearPart(hit.entered) * edges; }
  let uvArea = abs(determinant(mat2x2f(uvs[1] - uvs[0], uvs[2] - uvs[0])));
  return width * sqrt(uvArea / max(length(cross(edges[0], edges[1])), 1e-30));
}

// The directions of a normal map's red, green and blue. Where tangents and UVs give none, the first two are zero.
fn tangentFrame(hit: Hit, surface: Surface) -> mat3x3f {
  let record = hitSurface(hit);
  let geometry = geometryRecord(record.geometryRow);
  let indices = triangleIndices(geometry, hitPrimitive(hit));
  let normal = surface.normal;
  var tangent = vec3f(0);
  var handedness = 1.0;
  // From behind, all three turn round.
  let side = select(-1.0, 1.0, surface.isFront);
  if geometry.tangents != ABSENT {
    let own = cornerVec4s(geometry.tangents, indices) * cornerWeights(hitBarycentrics(hit));
    let linear = linearPart(record.instance);
    tangent = side * (linear * own.xyz);
    handedness = select(-side, side, (own.w < 0) == (determinant(linear) < 0));
  } else if geometry.uvs != ABSENT {
    let corners = turnedCorners(record.instance, record.geometry, hitPrimitive(hit));
    let edges = mat2x3f(corners[1] - corners[0], corners[2] - corners[0]);
    let uvs = cornerVec2s(geometry.uvs, indices);
    let steps = mat2x2f(uvs[1] - uvs[0], uvs[2] - uvs[0]);
    let turn = side * sign(determinant(steps));
    tangent = turn * (edges * vec2f(steps[1].y, -steps[0].y));
    // V runs down the image, and green points up it.
    handedness = sign(dot(cross(normal, tangent), turn * (edges * vec2f(steps[1].x, -steps[0].x))));
  }
  let across = tangent - dot(tangent, normal) * normal;
  // This is false for NaN too.
  if !(dot(across, across) > 1e-6 * dot(tangent, tangent)) { return mat3x3f(vec3f(0), vec3f(0), normal); }
  tangent = normalize(across);
  return mat3x3f(tangent, handedness * cross(normal, tangent), normal);
}

// The normal that one of the material's normal maps gives. It stays on the ray's side of the triangle.
fn normalFromMap(surface: Surface, frame: mat3x3f, map: u32, scale: f32) -> vec3f {
  if mapOf(surface.material, map).index == 0 { return surface.normal; }
  let local = 2 * mapAt(surface, map).xyz - 1;
  let normal = frame * vec3f(scale * local.xy, local.z);
  return unit(normal - min(dot(normal, surface.faceNormal), 0) * surface.faceNormal, surface.normal);
}

// `surface.normal`, with the material's normal map applied.
fn mappedNormal(hit: Hit, surface: Surface) -> vec3f {
  @if(NORMAL_MAPS) if mapOf(surface.material, NORMAL_MAP).index != 0 {
    return normalFromMap(surface, tangentFrame(hit, surface), NORMAL_MAP, materialRow(surface.material, 3).y);
  }
  return surface.normal;
}
