// Anti-aliasing.
import super::camera::cameraRay;
import super::random::{random2, sampleSeed};

// The camera's ray through a random point of this pixel. It draws on numbers of its own, so any stage may still start
// from sampleSeed().
fn jitteredCameraRay() -> Ray {
  var seed = ~sampleSeed();
  return cameraRay(random2(&seed));
}
