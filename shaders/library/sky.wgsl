// A clear sky with a sun, for miss stages. It lights nothing by itself.
import super::lights::{lightCount, sampleLight};

const HORIZON = vec3f(0.5, 0.7, 0.92);
const ZENITH = vec3f(0.17, 0.37, 0.65);
const GROUND = vec3f(0.62, 0.59, 0.55);
const SUN_INTENSITY = 0.9;
// In radians.
const HORIZON_WIDTH = 0.5;
const SUN_RADIUS = 0.0295;
const GLOW_WIDTH = 0.091;

// Both directions have unit length.
fn proceduralSky(direction: vec3f, toSun: vec3f) -> vec3f {
  let elevation = asin(clamp(direction.y, -1, 1));
  let gradient = mix(HORIZON, select(GROUND, ZENITH, elevation > 0), smoothstep(0, HORIZON_WIDTH, abs(elevation)));
  let fromSun = acos(clamp(dot(direction, toSun), -1, 1));
  let glow = 1 - smoothstep(SUN_RADIUS, SUN_RADIUS + GLOW_WIDTH, fromSun);
  return gradient + SUN_INTENSITY * (glow * glow) * (glow * glow);
}

// Towards the scene's first light if that is directional, or else 45 degrees up.
fn sunDirection() -> vec3f {
  if lightCount() > 0 {
    let light = sampleLight(0, vec3f(0), vec2f(0));
    if light.distance == RAY_T_MAX { return light.direction; }
  }
  return normalize(vec3f(0, 1, 1));
}
