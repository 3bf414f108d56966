// The inside of solid glass.
import super::material::materialRow;

// What is left of white light after `distance` metres in a material, by Beer's law.
fn transmittance(material: u32, distance: f32) -> vec3f {
  return exp(-materialRow(material, 5).rgb * distance);
}

fn dispersionOf(material: u32) -> f32 {
  return materialRow(material, 3).w;
}

// The index at one wavelength, which `u` picks from blue to red: Cauchy's law, fitted to the Abbe number.
fn dispersedIor(ior: f32, dispersion: f32, u: f32) -> f32 {
  let nanometres = mix(430.0, 660.0, u);
  return max(ior + (ior - 1) * dispersion / 20 * (523655 / (nanometres * nanometres) - 1.5168), 1);
}

// That wavelength's colour. The mean over all `u` is white.
fn wavelengthColor(u: f32) -> vec3f {
  let red = saturate(3 * u - 1.5);
  let blue = saturate(1.5 - 3 * u);
  return 3 * vec3f(red, 1 - red - blue, blue);
}
