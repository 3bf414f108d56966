// Evaluates and samples a `Bsdf`. Directions are in world space, have unit length, and point away from the surface.
import super::bsdf::{Bsdf, Facets, Glass, splitAt};
import super::microfacet::{sampleFacet, sheenLobe, unshadowed, visibleDensity};
import super::sampling::{PI, discPoint, reuse};
import super::surface::{largest, unit};

struct Scattered {
  // The BSDF times the cosine.
  value: vec3f,
  // Of sampleBsdf, by solid angle.
  pdf: f32,
}

struct BsdfSample {
  direction: vec3f,
  // The value over the density. Zero ends the path.
  weight: vec3f,
  // 0 for a perfect mirror or clear glass.
  pdf: f32,
  isDiffuse: bool,
  isTransmitted: bool,
}

const MIRROR_Z = vec3f(1, 1, -1);

// For light from `direction`. It leaves out mirrors and clear glass, which only sampling can find.
fn evaluateBsdf(bsdf: Bsdf, direction: vec3f) -> Scattered {
  return evaluateSide(bsdf, direction, dot(direction, bsdf.faceNormal) < 0);
}

fn evaluateSide(bsdf: Bsdf, direction: vec3f, isTransmitted: bool) -> Scattered {
  var sum = Scattered();
  let wi = direction * bsdf.base.frame;
  if !isTransmitted && wi.z > 0 {
    sum = Scattered(bsdf.diffuse * (wi.z / PI), bsdf.chances.x * (wi.z / PI));
    @if(SHEEN) sum.value += bsdf.sheen * sheenLobe(bsdf.base.wo, wi, bsdf.sheenRoughness);
  }
  @if(SPECULAR) addFacetLobe(&sum, bsdf.chances.y, bsdf.base, bsdf.glass, wi, isTransmitted);
  @if(CLEARCOAT) addFacetLobe(&sum, bsdf.chances.z, bsdf.coat, Glass(), direction * bsdf.coat.frame, isTransmitted);
  return sum;
}

fn addFacetLobe(sum: ptr<function, Scattered>, chance: f32, facets: Facets, glass: Glass, wi: vec3f, isTransmitted: bool) {
  if chance == 0 || facets.isSharp || isTransmitted != (wi.z < 0) || (isTransmitted && glass.weight == 0) { return; }
  let wo = facets.wo;
  var h = unit(wo + vec3f(wi.xy, abs(wi.z)), vec3f(0, 0, 1));
  // How fast the facet's normal turns with `wi`, times its cosine to `wo`.
  var jacobian = 0.25;
  @if(TRANSMISSION) if isTransmitted && !glass.isThin {
    let between = wo + glass.eta * wi;
    h = select(-1.0, 1.0, between.z > 0) * normalize(between);
    if dot(wo, h) <= 0 || dot(wi, h) >= 0 { return; }
    jacobian = glass.eta * glass.eta * -dot(wi, h) * dot(wo, h) / dot(between, between);
  }
  let split = splitAt(facets, glass, dot(wo, h));
  let density = visibleDensity(wo, h, facets.alpha) * jacobian;
  let through = transmissionChance(split.reflected, split.transmitted);
  sum.value += select(split.reflected, split.transmitted, isTransmitted) * density * unshadowed(wo, wi, facets.alpha);
  sum.pdf += chance * density * select(1 - through, through, isTransmitted);
}

fn transmissionChance(reflected: vec3f, transmitted: vec3f) -> f32 {
  @if(TRANSMISSION) return largest(transmitted) / max(largest(reflected) + largest(transmitted), 1e-30);
  @else return 0;
}

// `u.z` picks a layer, and `u.xy` a direction.
fn sampleBsdf(bsdf: Bsdf, u: vec3f) -> BsdfSample {
  var sample = BsdfSample(bsdf.base.frame * vec3f(discPoint(u.xy), sqrt(1 - u.x)), vec3f(0), 0, true, false);
  var isRough = true;
  @if(SPECULAR || CLEARCOAT) if u.z >= bsdf.chances.x {
    var facets = bsdf.base;
    var glass = bsdf.glass;
    var chance = bsdf.chances.y;
    @if(CLEARCOAT) if u.z >= 1 - bsdf.chances.z {
      facets = bsdf.coat;
      glass = Glass();
      chance = bsdf.chances.z;
    }
    sample = sampleFacets(facets, glass, vec3f(u.xy, reuse(u.z, bsdf.chances.x, chance)));
    sample.weight *= select(0, 1 / chance, chance > 0);
    isRough = !facets.isSharp && any(sample.weight > vec3f(0));
  }
  // Lambert's law alone cancels all but the colour.
  @if(!SPECULAR && !CLEARCOAT && !SHEEN) sample = BsdfSample(sample.direction, bsdf.diffuse, sqrt(1 - u.x) / PI, true, false);
  @else if isRough {
    let scattered = evaluateSide(bsdf, sample.direction, sample.isTransmitted);
    sample.weight = scattered.value / max(scattered.pdf, 1e-30);
    sample.pdf = scattered.pdf;
  }
  // A smooth normal can send a ray to the wrong side of its own triangle. Mirroring it back keeps its energy.
  let height = dot(sample.direction, bsdf.faceNormal);
  sample.direction -= 2 * select(min(height, 0), max(height, 0), sample.isTransmitted) * bsdf.faceNormal;
  return sample;
}

// The weight is that of a smooth surface, or zero where the direction is on the wrong side.
fn sampleFacets(facets: Facets, glass: Glass, u: vec3f) -> BsdfSample {
  let wo = facets.wo;
  let h = select(sampleFacet(wo, facets.alpha, u.xy), vec3f(0, 0, 1), facets.isSharp);
  let split = splitAt(facets, glass, dot(wo, h));
  let through = transmissionChance(split.reflected, split.transmitted);
  let isTransmitted = u.z < through;
  var wi = reflect(-wo, h);
  var weight = split.reflected / max(1 - through, 1e-30);
  @if(TRANSMISSION) if isTransmitted {
    wi = select(refract(-wo, h, 1 / glass.eta), wi * MIRROR_Z, glass.isThin);
    weight = split.transmitted / through;
  }
  let isValid = select(wi.z, -wi.z, isTransmitted) > 0;
  return BsdfSample(unit(facets.frame * wi, facets.frame[2]), select(vec3f(0), weight, isValid), 0, false, isTransmitted);
}
