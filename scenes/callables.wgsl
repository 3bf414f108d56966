// A callable is a function that is picked from a table at run time. One closest-hit stage shades everything here, and
// each object's id picks the callable that paints it.
import rayscope::alpha::alphaTest;
import rayscope::direct_light::directLight;
import rayscope::environment::environmentRadiance;
import rayscope::jitter::jitteredCameraRay;
import rayscope::random::sampleSeed;
import rayscope::shading::{ambient, currentPoint};

// The length of the scene file's list of callables.
const PATTERN_COUNT = 5;
const STRIPES = 1;

// A callable's one parameter carries values both ways.
struct Pattern {
  // In: in object space.
  position: vec3f,
  // Out: 0 keeps the material's colour, and 1 is ivory.
  paint: f32,
}

struct Payload {
  color: vec3f,
}

@ray_generation
fn traceCamera() -> vec4f {
  var payload = Payload();
  traceRay(RAY_FLAG_NONE, 0xff, RAY_TYPE_CAMERA, RAY_TYPE_COUNT, 0, jitteredCameraRay(), &payload);
  return vec4f(payload.color, 1);
}

@closest_hit
fn shade(payload: ptr<function, Payload>) {
  var pattern = Pattern(objectRayOrigin() + rayTCurrent() * objectRayDirection(), 0);
  callShader(instanceId() % PATTERN_COUNT, &pattern);

  var point = currentPoint();
  point.diffuse = mix(point.diffuse, vec3f(0.86, 0.8, 0.68), pattern.paint);
  var seed = sampleSeed();
  payload.color = ambient(point) + directLight(point, &seed);
}

@callable
fn stripes(pattern: ptr<function, Pattern>) {
  pattern.paint = step(0.6, fract(7 * pattern.position.y));
}

@callable
fn dots(pattern: ptr<function, Pattern>) {
  let cell = 4.5 * pattern.position;
  pattern.paint = step(distance(cell, round(cell)), 0.38);
}

@callable
fn marble(pattern: ptr<function, Pattern>) {
  var position = 5 * pattern.position;
  for (var octave = 1.0; octave < 9; octave *= 2) { position += 0.7 * sin(octave * position.yzx) / octave; }
  pattern.paint = smoothstep(0.2, 0.9, sin(2 * (position.x + position.y)));
}

// Callables may call callables, as deep as the pipeline's maxCallableDepth.
@callable
fn gingham(pattern: ptr<function, Pattern>) {
  var across = Pattern(pattern.position.yxz, 0);
  callShader(STRIPES, &across);
  callShader(STRIPES, pattern);
  let paint = (pattern.paint + across.paint) / 2;
  pattern.paint = paint * paint;
}

@miss
fn background(payload: ptr<function, Payload>) {
  payload.color = environmentRadiance(worldRayDirection());
}
