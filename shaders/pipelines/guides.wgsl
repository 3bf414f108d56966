// What each pixel sees, unlit: for the denoiser, for compositing, and for picking. The picture is the albedo, with
// coverage in alpha. Where there is nothing, every layer is zero.
import rayscope::camera::{cameraFrame, cameraRay, lensRay};
import rayscope::environment::{backdrop, environmentRadiance};
import rayscope::material::{THIN_WALLED, UNLIT, hasFlag, materialAt};
import rayscope::random::{pcg, sampleSeed};
import rayscope::sequence::samplePoint;
import rayscope::surface::spawnRay;
import rayscope::visibility::{CAMERA_RAY, REFLECTION_RAY};
import super::first_surface::firstSurface;

struct Params {
  // One ray through the pixel's centre and the lens's, for the layer that means nothing when averaged.
  centre: bool,
  // How many mirrors and clear surfaces to look past, which shows the denoiser what appears in them. With any, the
  // environment has its own colour as an albedo.
  mirrors: u32,
}

// Reflections in anything smoother have edges worth keeping.
const MIRROR_ROUGHNESS = 0.08;

@ray_generation
fn guides() -> vec4f {
  var seed = sampleSeed();
  // The path tracer's own points, so that edges and blur have the same noise in both.
  let u = samplePoint(0);
  var ray = lensRay(u.xy, u.zw);
  if params.centre { ray = cameraRay(vec2f(0.5)); }
  var tint = vec3f(1);
  var albedo = vec4f();

  for (var bounce = 0u; ; bounce++) {
    let hit = firstSurface(ray, select(REFLECTION_RAY, CAMERA_RAY, bounce == 0), select(pcg(&seed) | 1, 0, params.centre));
    if !hit.found {
      let sky = environmentRadiance(ray.direction);
      if params.mirrors > 0 { albedo = vec4f(tint * saturate(select(sky, backdrop(sky).rgb, bounce == 0)), albedo.a); }
      break;
    }
    let material = materialAt(hit.surface);
    let facing = hit.surface.normal;
    let color = select(material.baseColor, material.emission, hasFlag(hit.surface.material, UNLIT));
    albedo = vec4f(tint * saturate(color), 1);
    writeAov(normal, vec4f(facing, 0));
    // The depth along the line of sight, the instance counted from 1, its geometry, and the distance along the ray.
    let depth = hit.t * dot(ray.direction, cameraFrame().forward);
    if bounce == 0 { writeAov(place, vec4f(depth, f32(hit.instance + 1), f32(hit.geometry), hit.t)); }

    let isMirror = material.metallic > 0.9;
    let isSharp = material.roughness < MIRROR_ROUGHNESS && (isMirror || material.transmission > 0.9);
    if !isSharp || bounce == params.mirrors { break; }
    let ratio = select(material.ior, 1 / material.ior, hit.surface.isFront);
    let bent = refract(ray.direction, facing, select(ratio, 1, hasFlag(hit.surface.material, THIN_WALLED)));
    ray = spawnRay(hit.surface, select(bent, reflect(ray.direction, facing), isMirror || all(bent == vec3f())), RAY_T_MAX);
    tint = albedo.rgb;
  }
  return albedo;
}
