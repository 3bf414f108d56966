// Textures are rectangles in the pages of one array texture. We filter them ourselves, so that every wrap mode is exact
// and none needs a gutter. `engine/tracer/texture-atlas.ts` writes a texture's row of the tables.
import super::bindings::{linearAtlas, scene, srgbAtlas, tables};

// A handle. The zero value is no texture, which samples as opaque white.
struct Texture {
  index: u32,
}

const WRAP_CLAMP = 1u;
const WRAP_MIRROR = 2u;
const TEXTURE_SRGB = 0x10u;
const TEXTURE_NEAREST = 0x20u;

fn wrapTexel(texel: vec2f, size: vec2f, wrap: vec2u) -> vec2u {
  let mirrors = wrap == vec2u(WRAP_MIRROR);
  let period = select(size, 2 * size, mirrors);
  let repeated = texel - period * floor((texel + 0.5) / period);
  let wrapped = select(min(repeated, 2 * size - 1 - repeated), texel, wrap == vec2u(WRAP_CLAMP));
  return vec2u(clamp(wrapped, vec2f(), size - 1));
}

fn loadTexel(at: vec2u, page: u32, modes: u32) -> vec4f {
  if (modes & TEXTURE_SRGB) != 0 { return textureLoad(srgbAtlas, at, page, 0); }
  return textureLoad(linearAtlas, at, page, 0);
}

// Linear colour and alpha. 0,0 is the image's top left.
fn sampleTexture(texture: Texture, uv: vec2f) -> vec4f {
  @if(TEXTURES) if texture.index != 0 {
    let row = tables[scene.textureRow + texture.index - 1];
    let corner = vec2u(row.x & 0xffff, row.x >> 16);
    let size = vec2f(vec2u(row.y & 0xffff, row.y >> 16));
    let wrap = vec2u(row.w, row.w >> 2) & vec2u(3);
    let position = uv * size - 0.5;
    let blend = select(fract(position), step(vec2f(0.5), fract(position)), (row.w & TEXTURE_NEAREST) != 0);
    let low = corner + wrapTexel(floor(position), size, wrap);
    let high = corner + wrapTexel(floor(position) + 1, size, wrap);
    let top = mix(loadTexel(low, row.z, row.w), loadTexel(vec2u(high.x, low.y), row.z, row.w), blend.x);
    let bottom = mix(loadTexel(vec2u(low.x, high.y), row.z, row.w), loadTexel(high, row.z, row.w), blend.x);
    return mix(top, bottom, blend.y);
  }
  return vec4f(1);
}
