// How much light one scattering off rough facets returns, from the table that `scripts/albedo-table.js` makes. The rest
// would scatter again, and the BSDF gives it back (Turquin 2019).
import rayscope::runtime::texture::sampleAlbedoTable;

// The square root of the cosine, then roughness, then slices: one for reflection, and the rest for glass by its index.
const ALBEDO_TABLE_SIZE = vec3f(32, 16, 11);
// The square root of the reflected amplitude at the last slice, where the index is about 4.
const LAST_GLASS = 0.78;

struct Albedos {
  // A reflectance of f0 head on and f90 at a graze returns f0 * headOn + f90 * grazing.
  headOn: f32,
  grazing: f32,
  sheen: f32,
}

fn albedos(cosine: f32, roughness: f32) -> Albedos {
  let texel = lookUp(cosine, roughness, 0);
  return Albedos(texel.x, texel.y, texel.z);
}

// Reflected and refracted together.
fn glassAlbedo(cosine: f32, roughness: f32, eta: f32) -> f32 {
  let texel = lookUp(cosine, roughness, 1 + saturate(sqrt(abs(eta - 1) / (eta + 1)) / LAST_GLASS) * (ALBEDO_TABLE_SIZE.z - 2));
  return select(texel.y, texel.x, eta > 1);
}

fn lookUp(cosine: f32, roughness: f32, slice: f32) -> vec4f {
  let place = vec3f(vec2f(sqrt(cosine), roughness) * (ALBEDO_TABLE_SIZE.xy - 1), slice);
  return sampleAlbedoTable((place + 0.5) / ALBEDO_TABLE_SIZE);
}
