// Turns pairs of uniform random numbers into directions.

const PI = 3.141592653589793;

// A right-handed frame whose third column is the unit vector `axis` (Duff et al. 2017).
fn frameAround(axis: vec3f) -> mat3x3f {
  let side = select(-1.0, 1.0, axis.z >= 0);
  let a = -1 / (side + axis.z);
  let b = axis.x * axis.y * a;
  return mat3x3f(
    vec3f(1 + side * axis.x * axis.x * a, side * b, -side * axis.x), vec3f(b, side + axis.y * axis.y * a, -axis.y), axis);
}

fn directionAround(axis: vec3f, cosine: f32, sine: f32, turn: f32) -> vec3f {
  // WGSL promises an accurate sine and cosine only between -PI and PI.
  let angle = 2 * PI * turn - PI;
  return frameAround(axis) * vec3f(sine * cos(angle), sine * sin(angle), cosine);
}

// With density cos / PI about `normal`, which is Lambert's law.
fn cosineDirection(normal: vec3f, u: vec2f) -> vec3f {
  return directionAround(normal, sqrt(1 - u.x), sqrt(u.x), u.y);
}

// Uniform within `halfAngle` radians of `axis`. PI gives the whole sphere.
fn coneDirection(axis: vec3f, halfAngle: f32, u: vec2f) -> vec3f {
  // 1 - cos, in a form that keeps its digits for a cone as narrow as the sun.
  let drop = u.x * 2 * sin(halfAngle / 2) * sin(halfAngle / 2);
  return directionAround(axis, 1 - drop, sqrt(max(drop * (2 - drop), 0)), u.y);
}
