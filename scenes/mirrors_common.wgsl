// What mirrors_recursion.wgsl and mirrors_loop.wgsl have in common: all that happens at one hit.
import rayscope::alpha::alphaTest;
import rayscope::direct_light::directLight;
import rayscope::shading::{ambientLight, currentPoint, emitted};
import rayscope::surface::spawnRay;

struct Params {
  // How many times a ray may be reflected.
  @range(0, 30) @default(16) bounces: u32,
}

struct Bounce {
  // The surface's own colour.
  color: vec3f,
  // How much it shows of what `ray` meets. Zero ends the path.
  reflectance: vec3f,
  ray: Ray,
}

// Smooth metals are mirrors, and everything else is matte.
fn currentBounce(seed: ptr<function, u32>) -> Bounce {
  let point = currentPoint();
  if point.material.metallic > 0.5 && point.material.roughness < 0.2 {
    markBounce(BOUNCE_SPECULAR);
    let direction = reflect(worldRayDirection(), point.surface.normal);
    return Bounce(vec3f(0), point.material.baseColor, spawnRay(point.surface, direction, RAY_T_MAX));
  }
  let glow = markLight(emitted(point));
  markBounce(BOUNCE_DIFFUSE);
  return Bounce(glow + markLight(ambientLight(point) + directLight(point, seed)), vec3f(0), Ray());
}
