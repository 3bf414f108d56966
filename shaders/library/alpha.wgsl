// An any-hit stage for cut-outs and see-through materials. It takes no payload, so it suits every kind of ray. Import
// it, and name it in a hit group.
import super::material::materialAt;
import super::random::{randomAtHit, sampleSeed, xxhash32};
import super::surface::currentSurface;

@any_hit
fn alphaTest() {
  // The origin tells apart the rays of one sample.
  let seed = sampleSeed() ^ xxhash32(bitcast<vec3u>(worldRayOrigin()));
  if randomAtHit(seed) >= materialAt(currentSurface()).opacity { ignoreHit(); }
}
