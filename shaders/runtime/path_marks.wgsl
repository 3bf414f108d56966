// Marks that let the debugger name light paths, show only some, and count. Outside the debugger their calls are left out.
import super::probe::events::noteOwnTriangleTest;
import super::probe::paths::{beginPath, noteBounce, noteLight};

const BOUNCE_DIFFUSE = 0u;
const BOUNCE_SPECULAR = 1u;

// Says how light scatters at the latest hit: call it before you gather light or trace on. A second call at the same
// hit replaces the first.
@debug_only
fn markBounce(kind: u32, @place place: u32) {
  @if(PROBE) noteBounce(place, kind & 1);
}

// Returns `radiance`, which is light from a source, or zero if the debugger's filter hides this path.
@debug_only
fn markLight(radiance: vec3f, @place place: u32) -> vec3f {
  @if(PROBE) return noteLight(place, radiance);
  @else return radiance;
}

// Starts a new path, for ray generation that follows several from the eye in one sample.
@debug_only
fn markEye() {
  @if(PROBE) beginPath();
}

// Counts a triangle test that a stage makes itself, as the tree's own are counted.
@debug_only
fn markTriangleTest(instance: u32, geometry: u32) {
  @if(PROBE) noteOwnTriangleTest(instance, geometry);
}
