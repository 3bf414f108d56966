// The scene's materials. `engine/tracer/material-table.ts` gives the layout of their rows.
import rayscope::runtime::bindings::{floatRow, scene, tables};
import rayscope::runtime::texture::sampleMap;
import super::surface::Surface;

// A material at one point, with its textures and the vertex colour applied.
struct Material {
  baseColor: vec3f,
  // How much of the light the surface stops, by its alpha mode: 1 if opaque, 0 or 1 if masked, its alpha if blended.
  opacity: f32,
  emission: vec3f,
  metallic: f32,
  roughness: f32,
  transmission: f32,
  ior: f32,
  doubleSided: bool,
}

const MATERIAL_ROWS = 13u;
const FIRST_MAP_ROW = 9u;

const ALPHA_MASK = 0x1u;
const ALPHA_BLEND = 0x2u;
const DOUBLE_SIDED = 0x4u;
const THIN_WALLED = 0x8u;
const UNLIT = 0x10u;
const SHADOW_CATCHER = 0x20u;
// Thin, smooth and plain glass, which shadow rays can pass.
const PANE = 0x40u;
const TEXTURED = 0x80u;

// The order of `MATERIAL_MAPS` in `engine/scene/material.ts`.
const BASE_COLOR_MAP = 0u;
const EMISSION_MAP = 1u;
const METALLIC_MAP = 2u;
const ROUGHNESS_MAP = 3u;
const NORMAL_MAP = 4u;
const TRANSMISSION_MAP = 5u;
const SPECULAR_MAP = 6u;
const SPECULAR_COLOR_MAP = 7u;
const CLEARCOAT_MAP = 8u;
const CLEARCOAT_ROUGHNESS_MAP = 9u;
const CLEARCOAT_NORMAL_MAP = 10u;
const SHEEN_COLOR_MAP = 11u;
const SHEEN_ROUGHNESS_MAP = 12u;
const IRIDESCENCE_MAP = 13u;
const IRIDESCENCE_THICKNESS_MAP = 14u;
const ANISOTROPY_MAP = 15u;

fn materialAt(surface: Surface) -> Material {
  let base = materialRow(surface.material, 0) * surface.color * mapAt(surface, BASE_COLOR_MAP);
  let emissionAndCutoff = materialRow(surface.material, 1);
  let scalars = materialRow(surface.material, 2);
  var opacity = select(1, base.a, hasFlag(surface.material, ALPHA_BLEND));
  opacity = select(opacity, step(emissionAndCutoff.w, base.a), hasFlag(surface.material, ALPHA_MASK));
  var material = Material(base.rgb, opacity, emissionAndCutoff.rgb, scalars.x, scalars.y, scalars.z, scalars.w,
    hasFlag(surface.material, DOUBLE_SIDED));

  @if(EMISSION_MAPS) {
    // Light sampling reads the finest level, and a ray that finds the surface must see the same.
    material.emission *= sampleMap(mapOf(surface.material, EMISSION_MAP), surface.uv, surface.uv1, 0).rgb;
  }
  @if(ROUGHNESS_MAPS) {
    // glTF keeps both in one texture.
    var texel = mapAt(surface, ROUGHNESS_MAP);
    material.roughness *= texel.g;
    @if(METALLIC_MAPS) texel = mapAt(surface, METALLIC_MAP);
    material.metallic *= select(1, texel.b, mapOf(surface.material, METALLIC_MAP).index != 0);
  }
  @if(LAYER_MAPS && TRANSMISSION) material.transmission *= mapAt(surface, TRANSMISSION_MAP).r;
  @if(UNLIT_MATERIALS) if hasFlag(surface.material, UNLIT) {
    material = Material(vec3f(0), opacity, base.rgb, 0, 1, 0, 1, true);
  }
  return material;
}

// What the surface gives off towards the ray.
fn emissionOf(material: Material, surface: Surface) -> vec3f {
  return select(vec3f(0), material.emission, surface.isFront || material.doubleSided);
}

fn materialRow(material: u32, row: u32) -> vec4f {
  return floatRow(scene.materialRow + MATERIAL_ROWS * material + row);
}

fn hasFlag(material: u32, flag: u32) -> bool {
  return (tables[scene.materialRow + MATERIAL_ROWS * material + 3].x & flag) != 0;
}

fn mapOf(material: u32, map: u32) -> Texture {
  return Texture(tables[scene.materialRow + MATERIAL_ROWS * material + FIRST_MAP_ROW + map / 4][map % 4]);
}

// White where the material has no such map.
fn mapAt(surface: Surface, map: u32) -> vec4f {
  return sampleMap(mapOf(surface.material, map), surface.uv, surface.uv1, surface.footprint);
}
