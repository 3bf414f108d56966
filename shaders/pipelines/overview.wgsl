// A quick, quiet picture of any scene for the debugger to draw rays over. It uses no shader table, so it runs beside
// whatever pipeline is loaded. Alpha is the distance along the view, or 0 where there is nothing.
import rayscope::camera::cameraRay;
import rayscope::material::materialAt;
import super::first_surface::firstSurface;

// What lies both on the eye's side of a plane and above a height is left out, which opens a room like a doll's house.
// A `cutNormal` of zero cuts nothing.
struct Params {
  cutNormal: vec3f,
  cutOffset: f32,
  cutHeight: f32,
}

fn distanceCutAway(ray: Ray) -> f32 {
  let approach = dot(params.cutNormal, ray.direction);
  if approach <= 0 || ray.origin.y < params.cutHeight { return 0; }
  let toPlane = max((params.cutOffset - dot(params.cutNormal, ray.origin)) / approach, 0);
  if ray.direction.y >= 0 { return toPlane; }
  return min(toPlane, (params.cutHeight - ray.origin.y) / ray.direction.y);
}

@ray_generation
fn overview() -> vec4f {
  var ray = cameraRay(vec2f(0.5));
  ray.tMin = distanceCutAway(ray);
  let hit = firstSurface(ray, 0, 0);
  if !hit.found { return vec4f(); }
  let surface = hit.surface;
  let light = 0.2 + 0.55 * abs(dot(surface.normal, ray.direction)) + 0.25 * max(surface.normal.y, 0);
  return vec4f(mix(materialAt(surface).baseColor, vec3f(0.5), 0.5) * light, hit.t);
}
