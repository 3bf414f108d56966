// Each pixel integrates one texel of the albedo table. Its slices lie one below another.
import rayscope::albedo::{ALBEDO_TABLE_SIZE, LAST_GLASS};
import rayscope::bsdf::{Facets, Glass, facetsAround};
import rayscope::microfacet::{sheenLobe, unshadowed};
import rayscope::sampling::{PI, discPoint};
import rayscope::scattering::sampleFacets;
import rayscope::sequence::samplePoint;

// What one scattering returns, in red.
fn returned(facets: Facets, glass: Glass, u: vec3f) -> f32 {
  let sample = sampleFacets(facets, glass, u);
  return sample.weight.r * unshadowed(facets.wo, sample.direction, facets.alpha);
}

fn reflectance(plain: Facets, f0: f32, f90: f32, u: vec3f) -> f32 {
  var facets = plain;
  facets.f0 = vec3f(f0);
  facets.f90 = vec3f(f90);
  return returned(facets, Glass(), u);
}

fn glassOfIndex(eta: f32) -> Glass {
  return Glass(1, vec3f(1), vec3f(1), eta, false, vec4f(0));
}

@ray_generation
fn integrate() -> vec4f {
  let pixel = dispatchRaysIndex().xy;
  let rows = u32(ALBEDO_TABLE_SIZE.y);
  let place = vec2f(vec2u(pixel.x, pixel.y % rows)) / (ALBEDO_TABLE_SIZE.xy - 1);
  let cosine = place.x * place.x;
  var facets = facetsAround(vec3f(0, 0, 1), -vec3f(sqrt(1 - cosine * cosine), 0, cosine), place.y);
  facets.isSharp = false;
  let u = samplePoint(0).xyz;

  if pixel.y < rows {
    let wi = vec3f(discPoint(u.xy), sqrt(1 - u.x));
    return vec4f(reflectance(facets, 1, 0, u), reflectance(facets, 0, 1, u), PI * sheenLobe(facets.wo, wi, place.y) / wi.z, 1);
  }
  let root = LAST_GLASS * f32(pixel.y / rows - 1) / (ALBEDO_TABLE_SIZE.z - 2);
  let eta = max((1 + root * root) / (1 - root * root), 1.001);
  return vec4f(returned(facets, glassOfIndex(eta), u), returned(facets, glassOfIndex(1 / eta), u), 0, 1);
}
