// A ray is the points origin + t * direction between tMin and tMax. The direction need not have unit length.
struct Ray {
  origin: vec3f,
  tMin: f32,
  direction: vec3f,
  tMax: f32,
}

// WGSL has no infinity; this tMax reaches everything.
const RAY_T_MAX = 1e30f;

const RAY_FLAG_NONE = 0u;
const RAY_FLAG_FORCE_OPAQUE = 0x1u;
const RAY_FLAG_FORCE_NON_OPAQUE = 0x2u;
const RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH = 0x4u;
const RAY_FLAG_SKIP_CLOSEST_HIT_SHADER = 0x8u;
const RAY_FLAG_CULL_BACK_FACING_TRIANGLES = 0x10u;
const RAY_FLAG_CULL_FRONT_FACING_TRIANGLES = 0x20u;
const RAY_FLAG_CULL_OPAQUE = 0x40u;
const RAY_FLAG_CULL_NON_OPAQUE = 0x80u;
const RAY_FLAG_SKIP_TRIANGLES = 0x100u;
const RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES = 0x200u;

const HIT_KIND_TRIANGLE_FRONT_FACE = 254u;
const HIT_KIND_TRIANGLE_BACK_FACE = 255u;

const EXPONENT_BITS = 0x7f800000u;

// Floats are judged by their bits, because a compiler may assume that none is NaN or infinite.
fn magnitudeBits(values: vec4f) -> vec4u {
  return bitcast<vec4u>(values) & vec4u(0x7fffffff);
}

fn isFinite(values: vec4f) -> bool {
  return all(magnitudeBits(values) < vec4u(EXPONENT_BITS));
}

// tMax may be infinite.
fn isValidRay(ray: Ray) -> bool {
  let end = magnitudeBits(vec4f(ray.direction, ray.tMax));
  let longest = max(max(end.x, end.y), end.z);
  return isFinite(vec4f(ray.origin, ray.tMin)) & (longest != 0) & (longest < EXPONENT_BITS) & (end.w <= EXPONENT_BITS)
    & (ray.tMin >= 0) & (ray.tMin <= ray.tMax);
}

// Some flags exclude each other.
fn areValidRayFlags(flags: u32) -> bool {
  const opacity = RAY_FLAG_FORCE_OPAQUE | RAY_FLAG_FORCE_NON_OPAQUE | RAY_FLAG_CULL_OPAQUE | RAY_FLAG_CULL_NON_OPAQUE;
  const facing = RAY_FLAG_CULL_BACK_FACING_TRIANGLES | RAY_FLAG_CULL_FRONT_FACING_TRIANGLES | RAY_FLAG_SKIP_TRIANGLES;
  const skips = RAY_FLAG_SKIP_TRIANGLES | RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES;
  return flags < 0x400 && all(countOneBits(vec3u(flags) & vec3u(opacity, facing, skips)) <= vec3u(1));
}
