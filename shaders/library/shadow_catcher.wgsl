// A surface that shows only the shadows on it.
import super::light_sampling::{Departure, meetEnvironment, pickLight};
import super::random::{random, sampleSeed};
import super::sampling::{PI, cosineDirection, misWeight};
import super::sequence::samplePoint;
import super::surface::{Surface, spawnRay};

const CANDIDATE_PAIRS = 8u;

// A ray towards light, drawn in proportion to what that light would add if nothing were in the way, by resampling. So
// the share of these rays that is blocked is the share of light that is lost. It takes 16 dimensions from `dimension` on.
fn catcherRay(surface: Surface, dimension: u32) -> Ray {
  var seed = sampleSeed();
  var chosen = spawnRay(surface, surface.faceNormal, 0);
  var total = 0.0;
  for (var candidate = 0u; candidate < 2 * CANDIDATE_PAIRS; candidate++) {
    let u = samplePoint(dimension + candidate);
    var ray = spawnRay(surface, cosineDirection(surface.faceNormal, u.xy), RAY_T_MAX);
    var light = vec3f(0);
    if candidate % 2 == 0 {
      light = meetEnvironment(Departure(ray.origin, dot(ray.direction, surface.faceNormal) / PI), ray.direction).radiance;
    } else {
      let picked = pickLight(ray.origin, u.xyz);
      let lambert = max(dot(picked.direction, surface.faceNormal), 0) / PI;
      // Only the environment is also found by the cosine rays.
      let isShared = picked.source == super::light_sampling::ENVIRONMENT;
      light = picked.irradiance * lambert * select(1, misWeight(picked.pdf, lambert), isShared);
      ray = Ray(ray.origin, 0, picked.direction, picked.distance);
    }
    let weight = light.r + light.g + light.b;
    total += weight;
    if random(&seed) * total < weight { chosen = ray; }
  }
  return chosen;
}
