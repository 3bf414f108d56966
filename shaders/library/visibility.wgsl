// Objects that the scene hides from some kinds of ray. They are not opaque, so an any-hit stage can ask.
import rayscope::runtime::hit::hitSurface;

const CAMERA_RAY = 1u;
const SHADOW_RAY = 2u;
const REFLECTION_RAY = 4u;

const HIDDEN_FROM_SHIFT = 16u;

// `hit` is currentHit(), or a ray query's candidateHit.
fn isHiddenFrom(hit: Hit, kind: u32) -> bool {
  @if(HIDDEN) return ((hitSurface(hit).bits >> HIDDEN_FROM_SHIFT) & kind) != 0;
  @else return false;
}
