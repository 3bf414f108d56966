// The scene's materials.
import rayscope::runtime::bindings::{floatRow, scene, tables};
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

const ALPHA_MASK = 1u;
const ALPHA_BLEND = 2u;

fn materialAt(surface: Surface) -> Material {
  let row = scene.materialRow + 4 * surface.material;
  let emissionAndCutoff = floatRow(row + 1);
  let scalars = floatRow(row + 2);
  let ids = tables[row + 3];
  let base = floatRow(row) * surface.color * sampleTexture(Texture(ids.x), surface.uv);
  let opacity = select(select(1, base.a, ids.z == ALPHA_BLEND), step(emissionAndCutoff.w, base.a), ids.z == ALPHA_MASK);
  let emission = emissionAndCutoff.rgb * sampleTexture(Texture(ids.y), surface.uv).rgb;
  return Material(base.rgb, opacity, emission, scalars.x, scalars.y, scalars.z, scalars.w, ids.w != 0);
}
