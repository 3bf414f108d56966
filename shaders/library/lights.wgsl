// The scene's point, spot and directional lights, in glTF's units.
import rayscope::runtime::bindings::{floatRow, scene};
import super::sampling::coneDirection;

// One light, as a point of the scene receives it.
struct LightSample {
  // Towards the light, of unit length.
  direction: vec3f,
  // RAY_T_MAX for a directional light.
  distance: f32,
  // On a surface that faces the light. A white Lambert surface sends back irradiance * cos / PI.
  irradiance: vec3f,
}

fn lightCount() -> u32 {
  return scene.lightCount;
}

// `u` picks a point on the disc of a directional light that has an angle: vec2f(0) is its centre.
fn sampleLight(index: u32, point: vec3f, u: vec2f) -> LightSample {
  let row = scene.lightRow + 3 * index;
  let position = floatRow(row);
  let axis = floatRow(row + 1);
  let emitted = floatRow(row + 2);
  // A directional light keeps half its angle in position.w; the others keep -1 there.
  if position.w >= 0 { return LightSample(coneDirection(-axis.xyz, position.w, u), RAY_T_MAX, emitted.rgb); }

  let offset = position.xyz - point;
  let squared = dot(offset, offset);
  if squared < 1e-20 { return LightSample(vec3f(0, 1, 0), 0, vec3f()); }
  let direction = offset * inverseSqrt(squared);
  let cone = saturate(dot(-direction, axis.xyz) * axis.w + emitted.w);
  return LightSample(direction, sqrt(squared), emitted.rgb * (cone * cone / squared));
}
