// How much light a smooth surface reflects. `cosine` is of the angle to its normal.
import super::sampling::PI;

// Head on. `eta` is the far side's index over the near side's.
fn reflectanceOfIor(eta: f32) -> f32 {
  let amplitude = (eta - 1) / (eta + 1);
  return amplitude * amplitude;
}

// How far Schlick's approximation has gone from the reflectance head on to that at a graze.
fn schlickBlend(cosine: f32) -> f32 {
  let rest = saturate(1 - cosine);
  return (rest * rest) * (rest * rest) * rest;
}

// Fresnel's equations for unpolarised light. 1 is total internal reflection.
fn fresnelDielectric(cosine: f32, eta: f32) -> f32 {
  let squared = eta * eta - 1 + cosine * cosine;
  if squared <= 0 { return 1; }
  let g = sqrt(squared);
  let amplitudes = vec2f(cosine - g, eta * eta * cosine - g) / vec2f(cosine + g, eta * eta * cosine + g);
  return dot(amplitudes, amplitudes) / 2;
}

// A film of `nanometres` on a base that reflects `f0` head on (Belcour and Barla 2017, in KHR_materials_iridescence's
// form): a sum of interference fringes, each seen through the eye's response.
fn fresnelThinFilm(cosine: f32, filmIor: f32, nanometres: f32, f0: vec3f) -> vec3f {
  let inside = sqrt(max(1 - (1 - cosine * cosine) / (filmIor * filmIor), 0));
  let top = mix(reflectanceOfIor(filmIor), 1, schlickBlend(cosine));
  let root = sqrt(min(f0, vec3f(0.9999)));
  let baseIor = (1 + root) / (1 - root);
  let amplitude = (baseIor - filmIor) / (baseIor + filmIor);
  let bottom = mix(amplitude * amplitude, vec3f(1), schlickBlend(inside));

  let roundTrip = clamp(top * bottom, vec3f(1e-5), vec3f(0.9999));
  let escaping = (1 - top) * (1 - top) * bottom / (1 - roundTrip);
  let micrometres = 2e-3 * filmIor * nanometres * inside;
  let shift = select(vec3f(PI), vec3f(0), baseIor < vec3f(filmIor));
  let fringes = sqrt(roundTrip) * fringeColor(micrometres, shift) + roundTrip * fringeColor(2 * micrometres, 2 * shift);
  return saturate(top + escaping + 2 * (escaping - (1 - top)) * fringes);
}

// The Fourier transform of the CIE's matching functions, as four Gaussians in waves a micrometre: two for X.
fn fringeColor(micrometres: f32, shift: vec3f) -> vec3f {
  const HEIGHT = vec4f(0.8466, 1.0002, 1.0011, 0.1539);
  const CENTRE = vec4f(1.681, 1.7953, 2.2084, 2.2399);
  const VARIANCE = vec4f(4.3278e-3, 9.3046e-3, 6.6121e-3, 4.5282e-3);
  const XYZ_TO_RGB = mat3x3f(3.2405, -0.9693, 0.0556, -1.5371, 1.876, -0.204, -0.4985, 0.0416, 1.0572);
  let phase = 2 * PI * micrometres;
  let waves = HEIGHT * cos(CENTRE * phase + shift.xyzx) * exp(-phase * phase * VARIANCE);
  // Light of all wavelengths alike must come out white.
  return XYZ_TO_RGB * (waves.xyz + vec3f(waves.w, 0, 0)) / (XYZ_TO_RGB * vec3f(1));
}
