// What a ray sees when it leaves the scene.
import rayscope::runtime::bindings::{scene, tableWord};
import rayscope::runtime::texture::sampleEnvironmentMap;
import super::sampling::{PI, circlePoint, reuse};

// The scene's environment in a direction of unit length. A gradient changes fastest near the horizon, as skies do.
fn environmentRadiance(direction: vec3f) -> vec3f {
  @if(ENVIRONMENT_MAP) return scene.mapIntensity * sampleEnvironmentMap(mapPlace(direction));
  @else {
    let fromPole = 1 - min(abs(direction.y), 1);
    let pole = select(scene.ground, scene.zenith, direction.y >= 0);
    return pole + (scene.horizon - pole) * (fromPole * fromPole * fromPole);
  }
}

// The colour and alpha that the camera sees in place of the environment's `radiance`.
fn backdrop(radiance: vec3f) -> vec4f {
  @if(BACKDROP) return scene.background;
  @else return vec4f(radiance, 1);
}

fn mapPlace(direction: vec3f) -> vec2f {
  // WGSL leaves atan2 undefined where x is zero.
  let longitude = atan2(direction.z, select(direction.x, 1e-20, abs(direction.x) < 1e-20));
  return vec2f(fract(0.5 + (longitude + scene.mapRotation) / (2 * PI)), acos(clamp(direction.y, -1, 1)) / PI);
}

// A direction of the environment's map, the likelier the brighter. `engine/tracer/environment-table.ts` makes the
// running sums that it searches: one over the rows of cells, then one along each row.
fn sampleEnvironment(u: vec2f) -> vec3f {
  let row = invertSum(0, scene.mapCells.y, u.y);
  let column = invertSum(rowStart(min(u32(row), scene.mapCells.y - 1)), scene.mapCells.x, u.x);
  let place = vec2f(column, row) / vec2f(scene.mapCells);
  let around = circlePoint(fract(place.x - scene.mapRotation / (2 * PI)));
  return vec3f(sin(PI * place.y) * around, cos(PI * place.y)).xzy;
}

// Of sampleEnvironment, by solid angle.
fn environmentPdf(direction: vec3f) -> f32 {
  let cell = min(vec2u(mapPlace(direction) * vec2f(scene.mapCells)), scene.mapCells - 1);
  let inRow = rowStart(cell.y) + cell.x;
  let chance = (runningSum(cell.y + 1) - runningSum(cell.y)) * (runningSum(inRow + 1) - runningSum(inRow));
  return chance * f32(scene.mapCells.x * scene.mapCells.y) / (2 * PI * PI * max(length(direction.xz), 1e-7));
}

fn rowStart(row: u32) -> u32 {
  return scene.mapCells.y + 1 + row * (scene.mapCells.x + 1);
}

fn runningSum(index: u32) -> f32 {
  return bitcast<f32>(tableWord(scene.endRow, index));
}

// Where, from 0 to `count`, a sum that runs from 0 to 1 reaches `u`. `count` is a power of two.
fn invertSum(start: u32, count: u32, u: f32) -> f32 {
  var cell = 0u;
  for (var stride = count / 2; stride > 0; stride /= 2) {
    cell += select(0, stride, runningSum(start + cell + stride) <= u);
  }
  let low = runningSum(start + cell);
  // The margin keeps rounding from moving the direction to a neighbour, whose density may be far lower.
  return f32(cell) + mix(0.002, 0.998, reuse(u, low, runningSum(start + cell + 1) - low));
}
