// Textures are rectangles in the pages of one array texture. We filter them ourselves, so that every wrap mode is exact
// and none needs a gutter. `engine/tracer/texture-atlas.ts` writes a texture's rows of the tables.
import super::bindings::{albedoTable, environmentMap, floatRow, linearAtlas, scene, smoothly, srgbAtlas, tables};

// A handle. The zero value is no texture, which samples as opaque white.
struct Texture {
  index: u32,
}

const WRAP_CLAMP = 1u;
const WRAP_MIRROR = 2u;
const TEXTURE_SRGB = 0x10u;
const TEXTURE_NEAREST = 0x20u;
const TEXTURE_SECOND_UVS = 0x40u;
const TEXTURE_ROWS = 3u;

fn wrapTexel(texel: vec2f, size: vec2f, wrap: vec2u) -> vec2u {
  let mirrors = wrap == vec2u(WRAP_MIRROR);
  let period = select(size, 2 * size, mirrors);
  let repeated = texel - period * floor((texel + 0.5) / period);
  let wrapped = select(min(repeated, 2 * size - 1 - repeated), texel, wrap == vec2u(WRAP_CLAMP));
  return vec2u(clamp(wrapped, vec2f(), size - 1));
}

fn loadTexel(at: vec2u, page: u32, level: u32, modes: u32) -> vec4f {
  if (modes & TEXTURE_SRGB) != 0 { return textureLoad(srgbAtlas, at, page, level); }
  return textureLoad(linearAtlas, at, page, level);
}

fn textureRow(texture: Texture) -> u32 {
  return scene.textureRow + TEXTURE_ROWS * (texture.index - 1);
}

// At the finest mip level whose texels are at least half as wide as `footprint`, which is in UVs.
fn filterTexture(row: vec4u, uv: vec2f, footprint: f32) -> vec4f {
  let whole = vec2u(row.y & 0xffff, row.y >> 16);
  // A float's exponent is the floor of its logarithm.
  let level = min((bitcast<u32>(max(footprint * f32(min(whole.x, whole.y)), 1)) >> 23) - 127, row.z >> 16);
  let corner = vec2u(row.x & 0xffff, row.x >> 16) >> vec2u(level);
  let size = vec2f(whole >> vec2u(level));
  let page = row.z & 0xffff;
  let wrap = vec2u(row.w, row.w >> 2) & vec2u(3);
  let position = uv * size - 0.5;
  let blend = select(fract(position), step(vec2f(0.5), fract(position)), (row.w & TEXTURE_NEAREST) != 0);
  let low = corner + wrapTexel(floor(position), size, wrap);
  let high = corner + wrapTexel(floor(position) + 1, size, wrap);
  let top = mix(loadTexel(low, page, level, row.w), loadTexel(vec2u(high.x, low.y), page, level, row.w), blend.x);
  let bottom = mix(loadTexel(vec2u(low.x, high.y), page, level, row.w), loadTexel(high, page, level, row.w), blend.x);
  return mix(top, bottom, blend.y);
}

// Linear colour and alpha. 0,0 is the image's top left.
fn sampleTexture(texture: Texture, uv: vec2f) -> vec4f {
  @if(TEXTURES) if texture.index != 0 { return filterTexture(tables[textureRow(texture)], uv, 0); }
  return vec4f(1);
}

// As a material's map: through its own set of UVs and its transform. `footprint` is in the first set.
fn sampleMap(texture: Texture, uv0: vec2f, uv1: vec2f, footprint: f32) -> vec4f {
  @if(TEXTURES) if texture.index != 0 {
    let row = tables[textureRow(texture)];
    var uv = uv0;
    var width = footprint;
    @if(MAP_PLACEMENT) {
      let linear = floatRow(textureRow(texture) + 1);
      let rest = floatRow(textureRow(texture) + 2);
      uv = mat2x2f(linear.xy, linear.zw) * select(uv0, uv1, (row.w & TEXTURE_SECOND_UVS) != 0) + rest.xy;
      width *= rest.z;
    }
    return filterTexture(row, uv, width);
  }
  return vec4f(1);
}

fn sampleEnvironmentMap(place: vec2f) -> vec3f {
  return textureSampleLevel(environmentMap, smoothly, place, 0).rgb;
}

fn sampleAlbedoTable(place: vec3f) -> vec4f {
  return textureSampleLevel(albedoTable, smoothly, place, 0);
}
