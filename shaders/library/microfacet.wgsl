// Rough surfaces as many small mirrors. Directions are in the surface's frame, with z along its normal: `wo` towards the
// viewer, `wi` towards the light, and `h` a facet's normal. `alpha` is the square of the roughness, along x and y.
import super::sampling::{PI, circlePoint};

// The GGX distribution of facet normals (Walter et al. 2007).
fn facetDensity(h: vec3f, alpha: vec2f) -> f32 {
  let stretched = vec3f(h.xy / alpha, h.z);
  let squared = dot(stretched, stretched);
  return 1 / (PI * alpha.x * alpha.y * squared * squared);
}

// 1 + 2 Lambda of Smith's masking function.
fn masking(w: vec3f, alpha: vec2f) -> f32 {
  return length(vec3f(w.xy * alpha, w.z)) / max(abs(w.z), 1e-7);
}

// The density of the normals that `wo` sees, over the cosine between the two.
fn visibleDensity(wo: vec3f, h: vec3f, alpha: vec2f) -> f32 {
  return 2 * facetDensity(h, alpha) / (wo.z * (1 + masking(wo, alpha)));
}

// Of the facets that `wo` sees, the share that `wi` sees too, with heights correlated (Heitz 2014).
fn unshadowed(wo: vec3f, wi: vec3f, alpha: vec2f) -> f32 {
  let outgoing = masking(wo, alpha);
  return (1 + outgoing) / (outgoing + masking(wi, alpha));
}

// A normal that `wo` sees, from a spherical cap (Dupuy and Benyoub 2023).
fn sampleFacet(wo: vec3f, alpha: vec2f, u: vec2f) -> vec3f {
  let view = normalize(vec3f(wo.xy * alpha, wo.z));
  let height = (1 - u.x) * (1 + view.z);
  let z = height - view.z;
  let across = sqrt(max(1 - z * z, 0)) * circlePoint(u.y) + view.xy;
  return normalize(vec3f(across * alpha, height));
}

// Fibres that stand up from cloth (Estevez and Kulla 2017, with Neubelt and Pettineo's visibility), times the cosine.
fn sheenLobe(wo: vec3f, wi: vec3f, roughness: f32) -> f32 {
  // Below this the lobe is too thin for cosine sampling to find.
  const MIN_ROUGHNESS = 0.15;
  let power = 1 / pow(max(roughness, MIN_ROUGHNESS), 2);
  let h = normalize(wo + wi);
  let density = (2 + power) * pow(max(1 - h.z * h.z, 1e-7), power / 2) / (2 * PI);
  return density * wi.z / (4 * (wi.z + wo.z - wi.z * wo.z));
}
