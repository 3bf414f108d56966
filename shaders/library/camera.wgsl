// The scene's camera.
import rayscope::runtime::bindings::scene;
import super::sampling::discPoint;

// The ray through this pixel, with a direction of unit length. `within` runs from 0,0 at the pixel's top left to 1,1:
// pass vec2f(0.5) for its centre, or random numbers to smooth edges.
fn cameraRay(within: vec2f) -> Ray {
  let film = 2 * (vec2f(dispatchRaysIndex().xy) + within) / vec2f(dispatchRaysDimensions().xy) - 1;
  let across = film.x * scene.right - film.y * scene.up;
  if scene.orthographic != 0 { return Ray(scene.eye + across, 0, scene.forward, RAY_T_MAX); }
  return Ray(scene.eye, 0, normalize(scene.forward + across), RAY_T_MAX);
}

// The same through a point of the lens, which `u` picks. That blurs what is out of focus.
fn lensRay(within: vec2f, u: vec2f) -> Ray {
  let ray = cameraRay(within);
  if scene.lensRadius == 0 { return ray; }
  let disc = scene.lensRadius * discPoint(u);
  let offset = disc.x * normalize(scene.right) + disc.y * normalize(scene.up);
  let toFocus = ray.direction * (scene.focusDistance / dot(ray.direction, scene.forward));
  return Ray(ray.origin + offset, 0, normalize(toFocus - offset), RAY_T_MAX);
}

// A pixel's width at the eye, and how much that grows with each metre.
fn pixelCone() -> vec2f {
  let size = 2 * length(scene.up) / f32(dispatchRaysDimensions().y);
  return select(vec2f(0, size), vec2f(size, 0), scene.orthographic != 0);
}

// A perspective camera's image plane lies at `forward` from the eye. `right` and `up` reach from its centre to its edges.
struct CameraFrame {
  eye: vec3f,
  forward: vec3f,
  right: vec3f,
  up: vec3f,
}

fn cameraFrame() -> CameraFrame {
  return CameraFrame(scene.eye, scene.forward, scene.right, scene.up);
}

fn cameraPosition() -> vec3f {
  return scene.eye;
}

// Zero, unless the scene lies so far away that it was moved by minus this to keep its digits.
fn worldOffset() -> vec3f {
  return scene.worldOffset;
}

// Seconds of animation.
fn sceneTime() -> f32 {
  return scene.time;
}
