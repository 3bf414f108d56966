// Where mirrors and glass send a ray, and how much of it. Each takes its share out of the point's diffuse colour, so
// that no surface gives back more light than it gets.
import rayscope::shading::ShadingPoint;

struct Branch {
  direction: vec3f,
  weight: vec3f,
  // For markBounce.
  kind: u32,
}

fn reflection(point: ptr<function, ShadingPoint>) -> Branch {
  let material = point.material;
  // One ray cannot show a blurred reflection, so rough surfaces have none.
  let polish = max(1 - smoothstep(0.1, 0.4, material.roughness), material.transmission);
  let share = fresnel(*point);
  point.diffuse *= 1 - polish * mix(share, 1, material.metallic);
  let weight = polish * mix(material.metallic * material.baseColor, vec3f(1), share);
  return Branch(reflect(-point.toViewer, point.surface.normal), weight, BOUNCE_SPECULAR);
}

// Call it after `reflection`: what was not reflected may go through.
fn refraction(point: ptr<function, ShadingPoint>) -> Branch {
  let weight = point.material.transmission * point.diffuse;
  point.diffuse -= weight;
  return Branch(refracted(*point), weight, BOUNCE_SPECULAR);
}

// Snell's law. It gives zero when glass reflects everything back inside.
fn refracted(point: ShadingPoint) -> vec3f {
  let ior = max(point.material.ior, 1);
  let isLeaving = !point.surface.isFront && point.material.transmission > 0;
  return refract(-point.toViewer, point.surface.normal, select(1 / ior, ior, isLeaving));
}

// The share that is reflected, by Schlick's approximation. It takes the angle on the air's side, which is the wider.
fn fresnel(point: ShadingPoint) -> f32 {
  let cosine = min(abs(dot(point.toViewer, point.surface.normal)), abs(dot(refracted(point), point.surface.normal)));
  if cosine == 0 { return 1; }
  let ior = max(point.material.ior, 1);
  let headOn = (ior - 1) * (ior - 1) / ((ior + 1) * (ior + 1));
  return mix(headOn, 1, pow(max(1 - cosine, 1e-6), 5));
}

fn brightest(color: vec3f) -> f32 {
  return max(max(color.r, color.g), color.b);
}
