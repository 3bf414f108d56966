// Draws the film, for the screen and for PNG files alike.

struct Display {
  size: vec2u,
  samples: u32,
  // The pixels before this one, counted in tiles of 8 by 4, have one sample more.
  nextPixel: u32,
}

@group(0) @binding(0) var<storage, read> film: array<vec4f>;
@group(0) @binding(1) var<uniform> display: Display;

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) uv: vec2f,
}

@vertex
fn coverScreen(@builtin(vertex_index) index: u32) -> Corner {
  let uv = vec2f(f32(index & 1), f32(index >> 1)) * 2;
  return Corner(vec4f(2 * uv.x - 1, 1 - 2 * uv.y, 0, 1), uv);
}

fn encodeSrgb(linear: vec3f) -> vec3f {
  return select(1.055 * pow(linear, vec3f(1 / 2.4)) - 0.055, 12.92 * linear, linear <= vec3f(0.0031308));
}

@fragment
fn showFilm(corner: Corner) -> @location(0) vec4f {
  let pixel = min(vec2u(corner.uv * vec2f(display.size)), display.size - 1);
  let tile = pixel.y / 4 * ((display.size.x + 7) / 8) + pixel.x / 8;
  let samples = display.samples + u32(32 * tile < display.nextPixel);
  let mean = film[pixel.y * display.size.x + pixel.x] / f32(max(samples, 1));
  return vec4f(encodeSrgb(saturate(mean.rgb)), 1);
}
