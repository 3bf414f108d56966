// Draws the film, for the screen and for PNG files alike. The host joins `tone_curves.wgsl` to this file.

struct Display {
  size: vec2u,
  samples: u32,
  // The pixels before this one, counted in tiles of 8 by 4, have one sample more.
  nextPixel: u32,
  layer: u32,
  content: u32,
  toneCurve: u32,
  alpha: u32,
  gain: f32,
  // The depth that shows half as bright as none.
  depthScale: f32,
}

// The orders of the lists in `engine/tracer/display.ts`.
const CONTENT_ALBEDO = 1u;
const CONTENT_NORMAL = 2u;
const CONTENT_DEPTH = 3u;
const CONTENT_ID = 4u;
const CURVE_NEUTRAL = 1u;
const CURVE_AGX = 2u;
const CURVE_ACES = 3u;
const ALPHA_IGNORED = 0u;
const ALPHA_STRAIGHT = 1u;

// Far past white on every curve, and low enough to square.
const BRIGHTEST = 1e9;
// Counted in the picture's height, so that the squares keep their size while a preview's resolution changes.
const CHEQUER_ROWS = 48.0;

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

fn toned(light: vec3f) -> vec3f {
  let exposed = min(max(light, vec3f()) * display.gain, vec3f(BRIGHTEST));
  switch display.toneCurve {
    case CURVE_NEUTRAL { return neutralCurve(exposed); }
    case CURVE_AGX { return agxCurve(exposed); }
    case CURVE_ACES { return acesCurve(exposed); }
    default { return exposed; }
  }
}

fn shown(value: vec3f) -> vec3f {
  switch display.content {
    case CONTENT_ALBEDO { return encodeSrgb(saturate(value)); }
    case CONTENT_NORMAL { return select(0.5 + 0.5 * value, vec3f(), all(value == vec3f())); }
    case CONTENT_DEPTH { return vec3f(select(0, display.depthScale / (display.depthScale + value.x), value.x > 0)); }
    case CONTENT_ID { return select(vec3f(), 0.25 + 0.75 * unpack4x8unorm(u32(value.y) * 0x9e3779b9).wzy, value.y > 0); }
    default { return encodeSrgb(saturate(toned(value))); }
  }
}

@fragment
fn showFilm(corner: Corner) -> @location(0) vec4f {
  let pixel = min(vec2u(corner.uv * vec2f(display.size)), display.size - 1);
  let tile = pixel.y / 4 * ((display.size.x + 7) / 8) + pixel.x / 8;
  let samples = display.samples + u32(32 * tile < display.nextPixel);
  let mean = film[(display.layer * display.size.y + pixel.y) * display.size.x + pixel.x] / f32(max(samples, 1));
  let alpha = select(saturate(mean.a), 1, display.alpha == ALPHA_IGNORED);
  // The film is premultiplied, and a curve must see the colour itself.
  let color = select(vec3f(), shown(mean.rgb / max(alpha, 1e-6)), alpha > 0);
  if display.alpha == ALPHA_STRAIGHT { return vec4f(color, alpha); }
  let square = vec2u(corner.uv * vec2f(display.size) * (CHEQUER_ROWS / f32(display.size.y)));
  let chequer = vec3f(select(0.4, 0.5, ((square.x ^ square.y) & 1) == 1));
  return vec4f(mix(chequer, color, alpha), 1);
}
