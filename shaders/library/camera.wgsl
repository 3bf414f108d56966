// The scene's camera.
import rayscope::runtime::bindings::scene;

// The ray through this pixel, with a direction of unit length. `within` runs from 0,0 at the pixel's top left to 1,1:
// pass vec2f(0.5) for its centre, or random numbers to smooth edges.
fn cameraRay(within: vec2f) -> Ray {
  let film = 2 * (vec2f(dispatchRaysIndex().xy) + within) / vec2f(dispatchRaysDimensions().xy) - 1;
  let across = film.x * scene.right - film.y * scene.up;
  if scene.orthographic != 0 { return Ray(scene.eye + across, 0, scene.forward, RAY_T_MAX); }
  return Ray(scene.eye, 0, normalize(scene.forward + across), RAY_T_MAX);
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

// Seconds of animation.
fn sceneTime() -> f32 {
  return scene.time;
}
