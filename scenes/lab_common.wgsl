// What the lab gives you: its parameters, payloads and miss stages, and some fixed rays to test your code with.
import rayscope::environment::environmentRadiance;

struct Params {
  @range(0, 1) @default(0.3) ambient: f32,
  @range(0, 2) @default(1) diffuse: f32,
  @range(0, 2) @default(0.4) specular: f32,
  // The higher, the smaller the highlight.
  @range(1, 256) @default(48) shininess: f32,
  // How many metres off its surface a new ray starts.
  @range(0, 0.01) @default(0.001) offset: f32,
  // How many times a ray may be reflected or refracted.
  @range(0, 8) @default(5) bounces: u32,
  // The glass's index of refraction.
  @range(1, 2.5) @default(1.5) ior: f32,
  // Sends one fixed ray through every pixel, in place of the camera's.
  @options(off, atTriangle, alongTriangle, fromTriangle, intoGlass, outOfGlass) @default(off) testRay: u32,
  // The degrees between a glass test ray and the normal of the cube's top.
  @range(0, 89) @default(45) testAngle: f32,
}

struct Payload {
  color: vec3f,
  bounce: u32,
}

struct ShadowPayload {
  lit: bool,
}

// Where a surface sends a ray next, and the share of its light that comes from there.
struct Branch {
  direction: vec3f,
  share: f32,
}

// The middle of the glass cube's top.
const GLASS_TOP = vec3f(-1.35, 0.92, 1.1);

fn testRayOr(ray: Ray) -> Ray {
  let slope = vec3f(sin(radians(params.testAngle)), cos(radians(params.testAngle)), 0);
  switch params.testRay {
    case 1: { return Ray(vec3f(0.25, 0.25, 1), 0, vec3f(0, 0, -1), 1.5); }
    case 2: { return Ray(vec3f(-0.25, 0.25, 0.05), 0, vec3f(1, 0, 0), 1.5); }
    case 3: { return Ray(vec3f(0.25, 0.25, 0.05), 0, vec3f(0, 0, 1), 1.5); }
    case 4: { return Ray(GLASS_TOP + 0.25 * slope, 0, -slope, RAY_T_MAX); }
    case 5: { return Ray(GLASS_TOP - 0.25 * slope, 0, slope, RAY_T_MAX); }
    default: { return ray; }
  }
}

@miss
fn background(payload: ptr<function, Payload>) {
  payload.color = markLight(environmentRadiance(worldRayDirection()));
}

@miss
fn shadowMiss(payload: ptr<function, ShadowPayload>) {
  payload.lit = true;
}
