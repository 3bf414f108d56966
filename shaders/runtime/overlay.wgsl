// The viewport's grid and selection outline. They are drawn on a canvas of their own, from the guides' `place` layer.

struct Overlay {
  eye: vec3f,
  orthographic: f32,
  right: vec3f,
  // In metres. With 0 there is no grid.
  cell: f32,
  up: vec3f,
  // How strongly the finest lines show, which fade before the cell grows tenfold.
  fineness: f32,
  forward: vec3f,
  // The axis that the grid's plane faces.
  facing: f32,
  guideSize: vec2f,
  size: vec2f,
  // The canvas's pixels to one of the page's.
  density: f32,
}

@group(0) @binding(0) var<uniform> overlay: Overlay;
@group(0) @binding(1) var<storage, read> guides: array<vec4f>;
// By instance, counted from 1: 0, or its item's place in the selection.
@group(0) @binding(2) var<storage, read> marks: array<u32>;

const PLACE_LAYER = 2u;
const ORANGE = vec3f(1, 0.56, 0.1);
const OUTLINE_WIDTH = 2.0;
const LINE_GREY = vec3f(0.42);
const AXIS_COLORS = mat3x3f(0.93, 0.27, 0.31, 0.45, 0.76, 0.16, 0.23, 0.53, 0.96);
// A floor that lies in the grid's plane, to within this share of its depth, hides the grid.
const COPLANAR = 1e-3;

@vertex
fn coverScreen(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(f32(index & 1), f32(index >> 1)) * 4 - 1, 0, 1);
}

fn guidePixel(position: vec2f) -> vec2f {
  return clamp(floor(position / overlay.size * overlay.guideSize), vec2f(), overlay.guideSize - 1);
}

fn placeAt(position: vec2f) -> vec4f {
  let pixel = vec2u(guidePixel(position));
  let size = vec2u(overlay.guideSize);
  return guides[(PLACE_LAYER * size.y + pixel.y) * size.x + pixel.x];
}

// `uv` runs from 0 to 1 across the picture, and `depth` is along the line of sight.
fn pointAt(uv: vec2f, depth: f32) -> vec3f {
  let across = (2 * uv.x - 1) * overlay.right + (1 - 2 * uv.y) * overlay.up;
  return overlay.eye + depth * overlay.forward + mix(depth, 1, overlay.orthographic) * across;
}

fn over(top: vec4f, below: vec4f) -> vec4f {
  return top + (1 - top.a) * below;
}

// `footprint` is how far `point` moves from one pixel to the next. Lines fade where they crowd.
fn lines(point: vec2f, footprint: vec2f, cell: f32) -> f32 {
  let pixelsAway = abs(fract(point / cell + 0.5) - 0.5) * cell / footprint;
  let cover = saturate(1 - pixelsAway) * smoothstep(2, 14, cell / max(footprint.x, footprint.y));
  return max(cover.x, cover.y);
}

fn grid(position: vec2f) -> vec4f {
  let facing = u32(overlay.facing);
  let axes = vec2u(facing + 1, facing + 2) % 3;
  let uv = position / overlay.size;
  let height = pointAt(uv, 0)[facing];
  let depth = height / (height - pointAt(uv, 1)[facing]);
  let met = pointAt(uv, depth);
  let point = vec2f(met[axes.x], met[axes.y]);
  let footprint = max(sqrt(dpdx(point) * dpdx(point) + dpdy(point) * dpdy(point)) * max(overlay.density, 1), vec2f(1e-20));

  // Judged at the guide pixel's own centre, so that a coarse preview of a floor does not show stripes of grid.
  let place = placeAt(position);
  let seen = pointAt((guidePixel(position) + 0.5) / overlay.guideSize, place.x);
  let isHidden = place.y > 0 && sign(height) * seen[facing] > -COPLANAR * place.x;
  if isHidden || !(depth > 0 && depth < 1e5 * overlay.cell) { return vec4f(); }

  let fine = lines(point, footprint, overlay.cell) * 0.45 * overlay.fineness;
  let middle = lines(point, footprint, 10 * overlay.cell) * mix(0.45, 0.8, overlay.fineness);
  let coarse = lines(point, footprint, 100 * overlay.cell) * 0.8;
  let onAxis = saturate(1.2 - abs(point) / footprint) * saturate(20 * overlay.cell / max(footprint.x, footprint.y));
  let plain = vec4f(LINE_GREY, 1) * max(fine, max(middle, coarse));
  return over(vec4f(AXIS_COLORS[axes.y], 1) * onAxis.x, over(vec4f(AXIS_COLORS[axes.x], 1) * onAxis.y, plain));
}

fn outline(position: vec2f) -> vec4f {
  let own = marks[u32(placeAt(position).y)];
  var cover = 0.0;
  for (var i = 0; i < 8; i++) {
    let angle = radians(45 * f32(i));
    let beside = position + max(OUTLINE_WIDTH * overlay.density, 1) * vec2f(cos(angle), sin(angle));
    cover += select(0, 0.55, marks[u32(placeAt(beside).y)] > own);
  }
  return vec4f(ORANGE, 1) * saturate(cover);
}

@fragment
fn paint(@builtin(position) position: vec4f) -> @location(0) vec4f {
  var color = vec4f();
  if overlay.cell > 0 { color = grid(position.xy); }
  // The first entry, which stands for no instance, is all that an empty selection has.
  if arrayLength(&marks) > 1 { color = over(outline(position.xy), color); }
  return color;
}
