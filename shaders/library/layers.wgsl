// The rest of a glTF material at one point: what its extensions add to a `Material`.
import super::detail::{mappedNormal, normalFromMap, tangentFrame};
import super::material;
import super::material::{hasFlag, mapAt, mapOf, materialRow};
import super::surface::Surface;

struct Layers {
  // With the normal map applied.
  normal: vec3f,
  specular: f32,
  specularColor: vec3f,
  thinWalled: bool,
  clearcoat: f32,
  clearcoatRoughness: f32,
  clearcoatNormal: vec3f,
  sheenColor: vec3f,
  sheenRoughness: f32,
  iridescence: f32,
  iridescenceIor: f32,
  // In nanometres.
  iridescenceThickness: f32,
  anisotropy: f32,
  // The way that highlights stretch. It may be zero.
  anisotropyDirection: vec3f,
}

fn layersAt(hit: Hit, surface: Surface) -> Layers {
  let id = surface.material;
  var layers = Layers();
  layers.normal = mappedNormal(hit, surface);
  layers.specular = materialRow(id, 3).z;
  layers.specularColor = materialRow(id, 4).rgb;
  layers.thinWalled = hasFlag(id, material::THIN_WALLED);
  @if(LAYER_MAPS) {
    layers.specular *= mapAt(surface, material::SPECULAR_MAP).a;
    layers.specularColor *= mapAt(surface, material::SPECULAR_COLOR_MAP).rgb;
  }
  @if(SHEEN) {
    let sheen = materialRow(id, 6);
    layers.sheenColor = sheen.rgb * layerMapAt(surface, material::SHEEN_COLOR_MAP).rgb;
    layers.sheenRoughness = sheen.w * layerMapAt(surface, material::SHEEN_ROUGHNESS_MAP).a;
  }
  @if(CLEARCOAT) {
    let coat = materialRow(id, 7);
    layers.clearcoat = coat.x * layerMapAt(surface, material::CLEARCOAT_MAP).r;
    layers.clearcoatRoughness = coat.y * layerMapAt(surface, material::CLEARCOAT_ROUGHNESS_MAP).g;
    layers.clearcoatNormal = surface.normal;
    @if(LAYER_MAPS) if mapOf(id, material::CLEARCOAT_NORMAL_MAP).index != 0 {
      layers.clearcoatNormal = normalFromMap(surface, tangentFrame(hit, surface), material::CLEARCOAT_NORMAL_MAP, coat.z);
    }
  }
  @if(IRIDESCENCE) {
    let film = materialRow(id, 8);
    layers.iridescence = film.x * layerMapAt(surface, material::IRIDESCENCE_MAP).r;
    layers.iridescenceIor = film.y;
    layers.iridescenceThickness = mix(film.z, film.w, layerMapAt(surface, material::IRIDESCENCE_THICKNESS_MAP).g);
  }
  @if(ANISOTROPY) if materialRow(id, 4).w > 0 {
    let texel = layerMapAt(surface, material::ANISOTROPY_MAP);
    let mapped = select(vec2f(1, 0), 2 * texel.rg - 1, mapOf(id, material::ANISOTROPY_MAP).index != 0);
    let angle = materialRow(id, 5).w;
    let turned = mat2x2f(cos(angle), sin(angle), -sin(angle), cos(angle)) * mapped;
    layers.anisotropy = materialRow(id, 4).w * texel.b;
    layers.anisotropyDirection = tangentFrame(hit, surface) * vec3f(turned, 0);
  }
  return layers;
}

fn layerMapAt(surface: Surface, map: u32) -> vec4f {
  @if(LAYER_MAPS) return mapAt(surface, map);
  @else return vec4f(1);
}
