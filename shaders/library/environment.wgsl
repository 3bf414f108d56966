// What a ray sees when it leaves the scene.
import rayscope::runtime::bindings::scene;

// The scene's environment in a direction of unit length. A gradient changes fastest near the horizon, as skies do.
fn environmentRadiance(direction: vec3f) -> vec3f {
  let fromPole = 1 - min(abs(direction.y), 1);
  let pole = select(scene.ground, scene.zenith, direction.y >= 0);
  return pole + (scene.horizon - pole) * (fromPole * fromPole * fromPole);
}
