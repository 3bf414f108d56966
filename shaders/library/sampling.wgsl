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

fn circlePoint(turn: f32) -> vec2f {
  // WGSL promises an accurate sine and cosine only between -PI and PI.
  let angle = 2 * PI * turn - PI;
  return vec2f(cos(angle), sin(angle));
}

// Uniform on the disc of radius 1.
fn discPoint(u: vec2f) -> vec2f {
  return sqrt(u.x) * circlePoint(u.y);
}

fn directionAround(axis: vec3f, cosine: f32, sine: f32, turn: f32) -> vec3f {
  return frameAround(axis) * vec3f(sine * circlePoint(turn), cosine);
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

// The share of a sample that was drawn with density `own`, where another strategy has density `other`: Veach's power
// heuristic. An `own` of 0 stands for a single direction, which no other strategy can find.
fn misWeight(own: f32, other: f32) -> f32 {
  let ratio = min(other / max(own, 1e-30), 1e15);
  return select(1 / (1 + ratio * ratio), 1, own == 0);
}

// Stretches the part of the unit interval that `u` fell in over the whole, so that one number serves for two choices.
fn reuse(u: f32, start: f32, width: f32) -> f32 {
  return clamp((u - start) / max(width, 1e-30), 0, 0x1.fffffep-1);
}
