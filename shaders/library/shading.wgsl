// Classic local shading: an ambient term, Lambert's law and a Blinn-Phong highlight. Nothing here traces a ray.
import super::environment::environmentRadiance;
import super::lights::LightSample;
import super::material::{Material, emissionOf, materialAt};
import super::sampling::PI;
import super::surface::{Surface, currentSurface, spawnRay};

struct ShadingPoint {
  surface: Surface,
  material: Material,
  // Of unit length.
  toViewer: vec3f,
  // The colours of the matte part and of the highlight. Change them to paint the point.
  diffuse: vec3f,
  specular: vec3f,
}

// The share of the environment that is taken to reach every point, however hidden.
const AMBIENT = 0.3;
// The highlight of a perfectly smooth surface would be too small to see.
const MIN_ROUGHNESS = 0.2;

// `direction` is the ray's.
fn shadingPoint(surface: Surface, direction: vec3f) -> ShadingPoint {
  let material = materialAt(surface);
  let specular = mix(vec3f(0.04), material.baseColor, material.metallic);
  return ShadingPoint(surface, material, -normalize(direction), material.baseColor, specular);
}

// In an any-hit or closest-hit stage, the point that it runs for.
fn currentPoint() -> ShadingPoint {
  return shadingPoint(currentSurface(), worldRayDirection());
}

fn emitted(point: ShadingPoint) -> vec3f {
  return emissionOf(point.material, point.surface);
}

// A stand-in for light that has bounced.
fn ambientLight(point: ShadingPoint) -> vec3f {
  return AMBIENT * point.diffuse * environmentRadiance(point.surface.normal);
}

// The point's colour with every light off.
fn ambient(point: ShadingPoint) -> vec3f {
  return emitted(point) + ambientLight(point);
}

// False when the light adds nothing, so that it needs no shadow ray.
fn facesLight(point: ShadingPoint, light: LightSample) -> bool {
  let cosine = min(dot(point.surface.normal, light.direction), dot(point.surface.faceNormal, light.direction));
  return cosine > 0 && any(light.irradiance > vec3f(0));
}

fn shadowRay(point: ShadingPoint, light: LightSample) -> Ray {
  return spawnRay(point.surface, light.direction, light.distance);
}

// What the point sends to the viewer from one light, if nothing is in the way (Blinn 1977). The highlight is
// normalised, so it brightens as it narrows.
fn blinnPhong(point: ShadingPoint, light: LightSample) -> vec3f {
  let normal = point.surface.normal;
  let exponent = 2 / pow(clamp(point.material.roughness, MIN_ROUGHNESS, 1), 4) - 2;
  // The floors keep a light straight behind the point from giving NaN.
  let halfway = light.direction + point.toViewer;
  let alignment = max(dot(normal, halfway) / max(length(halfway), 1e-6), 1e-6);
  let highlight = (exponent + 8) / 8 * pow(alignment, exponent);
  return (point.diffuse + highlight * point.specular) * light.irradiance * saturate(dot(normal, light.direction)) / PI;
}
