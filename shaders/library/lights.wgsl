// The scene's lights, in glTF's units. `engine/tracer/light-table.ts` gives the layout of their rows.
import rayscope::runtime::bindings::{floatRow, scene};
import super::sampling::{PI, coneDirection};

// One light, as a point of the scene receives it.
struct LightSample {
  // Towards the light, of unit length.
  direction: vec3f,
  // RAY_T_MAX for a directional light.
  distance: f32,
  // On a surface that faces the light. A white Lambert surface sends back irradiance * cos / PI.
  irradiance: vec3f,
}

// Spots are points with a cone.
const POINT_LIGHT = 0u;
const DIRECTIONAL_LIGHT = 1u;
const SPHERE_LIGHT = 2u;
const RECTANGLE_LIGHT = 3u;

struct Light {
  kind: u32,
  position: vec3f,
  // The way that it shines.
  axis: vec3f,
  color: vec3f,
  // A spot's falloff is the square of this line in the cosine.
  ramp: vec2f,
  // A sphere's radius, a rectangle's area, or half a directional light's angle.
  size: f32,
  sides: mat2x3f,
}

fn lightCount() -> u32 {
  return scene.lightCount;
}

fn lightAt(index: u32) -> Light {
  let row = scene.lightRow + 5 * index;
  let a = floatRow(row);
  let b = floatRow(row + 1);
  let c = floatRow(row + 2);
  let d = floatRow(row + 3);
  return Light(u32(a.w), a.xyz, b.xyz, c.rgb, vec2f(b.w, c.w), d.w, mat2x3f(d.xyz, floatRow(row + 4).xyz));
}

// `u` picks a point on a light that has a size: vec2f(0) is a sun's or a sphere's centre, and vec2f(0.5) a rectangle's.
fn sampleLight(index: u32, point: vec3f, u: vec2f) -> LightSample {
  let light = lightAt(index);
  if light.kind == DIRECTIONAL_LIGHT { return LightSample(coneDirection(-light.axis, light.size, u), RAY_T_MAX, light.color); }

  var offset = light.position - point;
  @if(AREA_LIGHTS) offset += light.sides * (u - 0.5);
  let squared = dot(offset, offset);
  if squared < 1e-20 { return LightSample(vec3f(0, 1, 0), 0, vec3f()); }
  var sample = LightSample(offset * inverseSqrt(squared), sqrt(squared), light.color / squared);
  let cosine = dot(-sample.direction, light.axis);
  let cone = saturate(cosine * light.ramp.x + light.ramp.y);
  sample.irradiance *= cone * cone;
  @if(AREA_LIGHTS) if light.kind == RECTANGLE_LIGHT { sample.irradiance *= max(cosine, 0); }
  @if(AREA_LIGHTS) if light.kind == SPHERE_LIGHT {
    let sine = light.size / sample.distance;
    if sine >= 1 { return LightSample(vec3f(0, 1, 0), 0, vec3f()); }
    sample.direction = coneDirection(sample.direction, asin(sine), u);
    sample.distance = sphereDistance(offset, light.size, sample.direction);
    sample.irradiance *= 2 / (1 + sqrt(1 - sine * sine));
  }
  return sample;
}

// To the near side, or to the nearest approach if the ray passes by.
fn sphereDistance(toCentre: vec3f, radius: f32, direction: vec3f) -> f32 {
  let aside = cross(toCentre, direction);
  return dot(toCentre, direction) - sqrt(max(radius * radius - dot(aside, aside), 0));
}

// By solid angle, of a sample that sampleLight gave. 0 for a light with no size.
fn lightPdf(light: Light, point: vec3f, direction: vec3f, distance: f32) -> f32 {
  if light.size == 0 { return 0; }
  @if(AREA_LIGHTS) if light.kind == RECTANGLE_LIGHT {
    return distance * distance / max(light.size * dot(-direction, light.axis), 1e-30);
  }
  @if(AREA_LIGHTS) if light.kind == SPHERE_LIGHT {
    let squaredSine = min(light.size * light.size / dot(light.position - point, light.position - point), 1);
    return (1 + sqrt(1 - squaredSine)) / (2 * PI * squaredSine);
  }
  return 1 / (4 * PI * sin(light.size / 2) * sin(light.size / 2));
}

// A light with a size, as a ray sees it.
struct LightHit {
  // Zero if the ray passes by.
  radiance: vec3f,
  distance: f32,
}

// `direction` has unit length.
fn meetLight(light: Light, origin: vec3f, direction: vec3f) -> LightHit {
  let offset = light.position - origin;
  @if(AREA_LIGHTS) if light.kind == SPHERE_LIGHT {
    let distance = sphereDistance(offset, light.size, direction);
    let isMet = distance > 0 && length(cross(offset, direction)) < light.size;
    return LightHit(select(vec3f(0), light.color / (PI * light.size * light.size), isMet), distance);
  }
  @if(AREA_LIGHTS) if light.kind == RECTANGLE_LIGHT {
    let cosine = dot(-direction, light.axis);
    let distance = dot(-offset, light.axis) / max(cosine, 1e-15);
    let across = abs((distance * direction - offset) * light.sides);
    let reach = vec2f(dot(light.sides[0], light.sides[0]), dot(light.sides[1], light.sides[1])) / 2;
    return LightHit(select(vec3f(0), light.color / light.size, cosine > 0 && distance > 0 && all(across < reach)), distance);
  }
  let isMet = light.kind == DIRECTIONAL_LIGHT && length(direction + light.axis) < 2 * sin(light.size / 2);
  return LightHit(select(vec3f(0), light.color * lightPdf(light, origin, direction, 0), isMet), RAY_T_MAX);
}
