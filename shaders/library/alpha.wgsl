// An any-hit stage for cut-outs and see-through materials. It takes no payload, so it suits every kind of ray. Import
// it, and name it in a hit group.
import super::material::materialAt;
import super::random::{randomAtHit, sampleSeed, xxhash32};
import super::surface::currentSurface;

@any_hit
fn alphaTest() {
  if isHole(materialAt(currentSurface()).opacity) { ignoreHit(); }
}

// In an any-hit stage, whether this ray gets through a surface of that opacity.
fn isHole(opacity: f32) -> bool {
  // The origin tells apart the rays of one sample.
  return randomAtHit(sampleSeed() ^ xxhash32(bitcast<vec3u>(worldRayOrigin()))) >= opacity;
}
