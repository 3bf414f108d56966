// What both ways of finding the nearest triangle do with it: flat shading, with ambient and diffuse light.
import rayscope::lights::{lightCount, sampleLight};
import rayscope::material::materialAt;
import rayscope::sampling::PI;
import rayscope::shading::{ambient, shadingPoint};
import rayscope::triangle::{TrianglePoint, flatSurface};

fn shadeFlat(hit: TrianglePoint, direction: vec3f) -> vec3f {
  let point = shadingPoint(flatSurface(hit, direction), direction);
  var color = ambient(point);
  for (var index = 0u; index < lightCount(); index++) {
    let light = sampleLight(index, point.surface.position, vec2f(0));
    color += point.diffuse / PI * light.irradiance * saturate(dot(point.surface.normal, light.direction));
  }
  return color;
}

fn isCutOut(hit: TrianglePoint, direction: vec3f) -> bool {
  return materialAt(flatSurface(hit, direction)).opacity < 0.5;
}
