// Draws one mip level of one page of the atlas from the level above, a rectangle for each image.

@group(0) @binding(0) var above: texture_2d<f32>;

struct Corner {
  @builtin(position) position: vec4f,
  // In the texels of the level above.
  @location(0) source: vec2f,
  @location(1) @interpolate(flat) isSrgb: u32,
}

// `rectangle` is the image's corner and size in the level above.
@vertex
fn placeImage(@builtin(vertex_index) index: u32, @location(0) rectangle: vec4u, @location(1) isSrgb: u32) -> Corner {
  let side = vec2u(index & 1, index >> 1);
  let place = vec2f(rectangle.xy / 2 + side * (rectangle.zw / 2)) / vec2f(textureDimensions(above) / 2);
  return Corner(vec4f(2 * place.x - 1, 1 - 2 * place.y, 0, 1), vec2f(rectangle.xy + side * rectangle.zw), isSrgb);
}

fn load(at: vec2f, isSrgb: bool) -> vec4f {
  let texel = textureLoad(above, vec2u(at), 0);
  let linear = select(pow((texel.rgb + 0.055) / 1.055, vec3f(2.4)), texel.rgb / 12.92, texel.rgb <= vec3f(0.04045));
  return vec4f(select(texel.rgb, linear, isSrgb), texel.a);
}

@fragment
fn average(corner: Corner) -> @location(0) vec4f {
  let isSrgb = corner.isSrgb != 0;
  var sum = vec4f(0);
  var weighted = vec3f(0);
  for (var i = 0u; i < 4; i++) {
    let texel = load(corner.source + vec2f(f32(i & 1), f32(i >> 1)) - 0.5, isSrgb);
    sum += texel;
    weighted += texel.a * texel.rgb;
  }
  if !isSrgb { return sum / 4; }
  // The colour under a cut-out's holes is often black, and must not darken its leaves.
  let mean = select(sum.rgb / 4, weighted / sum.a, sum.a > 0);
  return vec4f(select(1.055 * pow(mean, vec3f(1 / 2.4)) - 0.055, 12.92 * mean, mean <= vec3f(0.0031308)), sum.a / 4);
}
