// What each pixel sees, unlit: for the denoiser, for compositing, and for picking. The picture is the albedo, with
// coverage in alpha. Where there is nothing, every layer is zero.
import rayscope::camera::{cameraFrame, cameraRay};
import rayscope::material::materialAt;
import rayscope::random::{pcg, random2, sampleSeed};
import rayscope::surface::spawnRay;
import super::first_surface::firstSurface;

struct Params {
  // One ray through the pixel's centre and the lens's, for the layer that means nothing when averaged.
  centre: bool,
  // How many mirrors and clear surfaces to look past, which shows the denoiser what appears in them.
  mirrors: u32,
}

// Reflections in anything smoother have edges worth keeping.
const MIRROR_ROUGHNESS = 0.08;

@ray_generation
fn guides() -> vec4f {
  var seed = sampleSeed();
  var ray = cameraRay(select(random2(&seed), vec2f(0.5), params.centre));
  var tint = vec3f(1);
  var albedo = vec4f();

  for (var bounce = 0u; ; bounce++) {
    let hit = firstSurface(ray, select(4u, 1u, bounce == 0), select(pcg(&seed) | 1, 0, params.centre));
    if !hit.found { break; }
    let material = materialAt(hit.surface);
    let facing = hit.surface.normal;
    albedo = vec4f(tint * saturate(material.baseColor), 1);
    writeAov(normal, vec4f(facing, 0));
    // The depth along the line of sight, the instance counted from 1, its geometry, and the distance along the ray.
    let depth = hit.t * dot(ray.direction, cameraFrame().forward);
    if bounce == 0 { writeAov(place, vec4f(depth, f32(hit.instance + 1), f32(hit.geometry), hit.t)); }

    let isMirror = material.metallic > 0.9;
    let isSharp = material.roughness < MIRROR_ROUGHNESS && (isMirror || material.transmission > 0.9);
    if !isSharp || bounce == params.mirrors { break; }
    let bent = refract(ray.direction, facing, select(material.ior, 1 / material.ior, hit.surface.isFront));
    ray = spawnRay(hit.surface, select(bent, reflect(ray.direction, facing), isMirror || all(bent == vec3f())), RAY_T_MAX);
    tint = albedo.rgb;
  }
  return albedo;
}
