// glTF's layered material: a clear coat, over sheen, over facets that are metal, glass, or a gloss on a matte base. Each
// layer passes on just what it does not reflect, so white things keep all their light. `scattering.wgsl` uses it.
import super::albedo::{albedos, glassAlbedo};
import super::fresnel::{fresnelDielectric, fresnelThinFilm, reflectanceOfIor, schlickBlend};
import super::layers::Layers;
import super::material::Material;
import super::sampling::frameAround;
import super::surface::{Surface, largest, unit};

// Anything smoother is a perfect mirror. `engine/tracer/material-table.ts` has the same number.
const MIN_ROUGHNESS = 0.02;
const COAT_F0 = 0.04;

struct Facets {
  frame: mat3x3f,
  // Towards the viewer, in that frame.
  wo: vec3f,
  alpha: vec2f,
  isSharp: bool,
  // The reflectance head on and at a graze, times all that lies above.
  f0: vec3f,
  f90: vec3f,
}

struct Glass {
  weight: f32,
  // Factors on what is reflected, and on what is let through.
  specular: vec3f,
  tint: vec3f,
  // The far side's index over the viewer's.
  eta: f32,
  isThin: bool,
  // A film's reflectance, and how far it takes the place of the glass's.
  film: vec4f,
}

struct Bsdf {
  faceNormal: vec3f,
  diffuse: vec3f,
  base: Facets,
  glass: Glass,
  sheen: vec3f,
  sheenRoughness: f32,
  coat: Facets,
  // Of sampling the matte base with the sheen, the facets, and the coat. They sum to 1, or all are 0.
  chances: vec3f,
}

// `direction` is the ray's, of unit length.
fn makeBsdf(surface: Surface, material: Material, layers: Layers, direction: vec3f) -> Bsdf {
  var bsdf = Bsdf();
  bsdf.faceNormal = surface.faceNormal;
  bsdf.diffuse = material.baseColor;
  bsdf.base = facetsAround(layers.normal, direction, material.roughness);
  // What the layers so far let through.
  var passed = 1.0;
  var returned = vec3f(0);

  @if(CLEARCOAT) if layers.clearcoat > 0 {
    bsdf.coat = facetsAround(reflectingNormal(layers.clearcoatNormal, surface, direction), direction, layers.clearcoatRoughness);
    bsdf.coat.f0 = vec3f(layers.clearcoat * COAT_F0);
    bsdf.coat.f90 = vec3f(layers.clearcoat);
    let albedo = albedos(bsdf.coat.wo.z, layers.clearcoatRoughness);
    returned.z = layers.clearcoat * (COAT_F0 * albedo.headOn + albedo.grazing);
    passed -= returned.z;
  }
  @if(SHEEN) {
    let albedo = albedos(bsdf.base.wo.z, layers.sheenRoughness).sheen;
    bsdf.sheen = passed * layers.sheenColor / max(albedo * largest(layers.sheenColor), 1);
    bsdf.sheenRoughness = layers.sheenRoughness;
    returned.x = largest(bsdf.sheen) * albedo;
    passed = max(passed - returned.x, 0);
  }
  bsdf.diffuse *= passed;
  @if(SPECULAR) if material.metallic + material.transmission + layers.iridescence + layers.specular * abs(material.ior - 1) > 0 {
    returned.y = addFacets(&bsdf, surface, material, layers, direction, passed);
  }

  // The floor keeps faint sheen in reach. Highlights are brighter than what the matte base sees, so they count double.
  returned.x += largest(bsdf.diffuse) + 0.1 * largest(bsdf.sheen);
  let weights = returned * vec3f(1, 2, 2);
  bsdf.chances = weights / max(weights.x + weights.y + weights.z, 1e-30);
  return bsdf;
}

// Returns about how much light they scatter.
fn addFacets(
  bsdf: ptr<function, Bsdf>, surface: Surface, material: Material, layers: Layers, direction: vec3f, passed: f32
) -> f32 {
  var facets = facetsAround(reflectingNormal(layers.normal, surface, direction), direction, material.roughness);
  var roughness = material.roughness;
  @if(ANISOTROPY) if layers.anisotropy > 0 { roughness = stretch(&facets, layers, direction); }
  let albedo = albedos(facets.wo.z, roughness);
  let lost = select(1 / (albedo.headOn + albedo.grazing) - 1, 0, facets.isSharp);

  let plain = reflectanceOfIor(material.ior);
  var gloss = min(plain * layers.specularColor, vec3f(1)) * layers.specular;
  // An index near 1 reflects nothing, even at a graze.
  var glossEdge = vec3f(layers.specular * saturate(50 * plain));
  var metal = material.baseColor;
  var metalEdge = vec3f(1);
  var film = vec4f(0);
  @if(IRIDESCENCE) if layers.iridescence > 0 && layers.iridescenceThickness > 0 {
    let under = mix(gloss, metal, material.metallic);
    film = vec4f(fresnelThinFilm(facets.wo.z, layers.iridescenceIor, layers.iridescenceThickness, under), layers.iridescence);
    gloss = mix(gloss, film.rgb, film.a);
    glossEdge = mix(glossEdge, film.rgb, film.a);
    metal = mix(metal, film.rgb, film.a);
    metalEdge = mix(metalEdge, film.rgb, film.a);
  }

  let matte = (1 - material.metallic) * (1 - material.transmission);
  let glossGain = 1 + gloss * lost;
  let metalGain = material.metallic * (1 + metal * lost);
  facets.f0 = passed * (matte * glossGain * gloss + metalGain * metal);
  facets.f90 = passed * (matte * glossGain * glossEdge + metalGain * metalEdge);
  bsdf.diffuse *= matte * saturate(1 - largest(glossGain * (gloss * albedo.headOn + glossEdge * albedo.grazing)));
  bsdf.base = facets;

  let clear = passed * (1 - material.metallic) * material.transmission;
  @if(TRANSMISSION) if clear > 0 {
    bsdf.glass = glassOf(surface, material, layers);
    bsdf.glass.film = film;
    // A thin wall lets light through in the shape of its reflection.
    let gain = select(1 / glassAlbedo(facets.wo.z, roughness, bsdf.glass.eta), 1 + lost, layers.thinWalled);
    bsdf.glass.weight = clear * select(gain, 1, facets.isSharp);
  }
  // The table rounds the faintest gloss to nothing.
  return largest(facets.f0 * albedo.headOn + facets.f90 * max(albedo.grazing, 2e-3)) + clear;
}

fn glassOf(surface: Surface, material: Material, layers: Layers) -> Glass {
  // At exactly 1 no facet bends light, and none can be found from two directions.
  let ior = select(max(material.ior, 1e-2), 1.001, abs(material.ior - 1) < 1e-3);
  let eta = select(1 / ior, ior, surface.isFront || layers.thinWalled);
  let weight = (1 - material.metallic) * material.transmission;
  return Glass(weight, layers.specular * layers.specularColor, material.baseColor, eta, layers.thinWalled, vec4f(0));
}

struct Split {
  reflected: vec3f,
  transmitted: vec3f,
}

// What becomes of light at a facet that meets it at this cosine.
fn splitAt(facets: Facets, glass: Glass, cosine: f32) -> Split {
  var split = Split(mix(facets.f0, facets.f90, schlickBlend(cosine)), vec3f(0));
  @if(TRANSMISSION) if glass.weight > 0 {
    let plain = fresnelDielectric(cosine, glass.eta);
    let reflected = select(mix(saturate(plain * glass.specular), glass.film.rgb, glass.film.a), vec3f(1), plain == 1);
    split.reflected += glass.weight * reflected;
    split.transmitted = glass.weight * (1 - largest(reflected)) * glass.tint;
  }
  return split;
}

fn facetsAround(normal: vec3f, direction: vec3f, roughness: f32) -> Facets {
  let frame = frameAround(normal);
  let alpha = vec2f(pow(max(roughness, MIN_ROUGHNESS), 2));
  return Facets(frame, towardsViewer(frame, direction), alpha, roughness < MIN_ROUGHNESS, vec3f(0), vec3f(0));
}

fn towardsViewer(frame: mat3x3f, direction: vec3f) -> vec3f {
  let wo = -direction * frame;
  return vec3f(wo.xy, clamp(wo.z, 1e-4, 1));
}

// Roughens the facets along the material's grain. Returns the even roughness that loses about as much light.
fn stretch(facets: ptr<function, Facets>, layers: Layers, direction: vec3f) -> f32 {
  let normal = facets.frame[2];
  let along = unit(layers.anisotropyDirection - dot(layers.anisotropyDirection, normal) * normal, facets.frame[0]);
  facets.frame = mat3x3f(along, cross(normal, along), normal);
  facets.wo = towardsViewer(facets.frame, direction);
  facets.alpha.x = mix(facets.alpha.x, 1, layers.anisotropy * layers.anisotropy);
  facets.isSharp = false;
  return sqrt(length(facets.alpha) * sqrt(0.5));
}

// A smooth or mapped normal can mirror the ray into its own triangle, which gives black rims. This turns the normal just
// far enough (Keller et al. 2017).
fn reflectingNormal(normal: vec3f, surface: Surface, direction: vec3f) -> vec3f {
  let mirrored = reflect(direction, normal);
  let lack = min(0.9 * dot(-direction, surface.faceNormal), 0.01) - dot(mirrored, surface.faceNormal);
  if lack <= 0 { return normal; }
  return unit(unit(mirrored + lack * surface.faceNormal, surface.faceNormal) - direction, surface.faceNormal);
}
