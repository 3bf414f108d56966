// Each takes linear Rec. 709 light, none of it negative, to the linear light of a display whose white is 1. Matrices
// are written row by row, so colours multiply them from the left.

// Khronos PBR Neutral: colours come through unchanged, less the 4% that any dielectric reflects, until they near white.
fn neutralCurve(light: vec3f) -> vec3f {
  const FRESNEL = 0.04;
  const KNEE = 0.8 - FRESNEL;
  const DESATURATION = 0.15;
  let lowest = min(min(min(light.r, light.g), light.b), 2 * FRESNEL);
  let color = light - (lowest - lowest * lowest / (4 * FRESNEL));
  let peak = max(max(color.r, color.g), color.b);
  if peak <= KNEE { return color; }
  let shown = 1 - (1 - KNEE) * (1 - KNEE) / (peak + 1 - 2 * KNEE);
  return mix(vec3f(shown), color * (shown / peak), 1 / (DESATURATION * (peak - shown) + 1));
}

// Troy Sobotka's AgX, with the constants that three.js uses: Filament's primaries, and Benjamin Wrensch's polynomial
// for the sigmoid.
fn agxCurve(light: vec3f) -> vec3f {
  const TO_REC2020 = mat3x3f(0.6274, 0.3293, 0.0433, 0.0691, 0.9195, 0.0113, 0.0164, 0.0880, 0.8956);
  const FROM_REC2020 = mat3x3f(1.6605, -0.5876, -0.0728, -0.1246, 1.1329, -0.0083, -0.0182, -0.1006, 1.1187);
  const INSET = mat3x3f(0.856627, 0.095121, 0.048252, 0.137319, 0.761242, 0.101439, 0.111898, 0.076799, 0.811302);
  const OUTSET = mat3x3f(1.127101, -0.110607, -0.016494, -0.141330, 1.157824, -0.016494, -0.141330, -0.110607, 1.251936);
  // From 10 stops under middle grey to 6.5 over.
  let stops = log2(max(light * TO_REC2020 * INSET, vec3f(1e-10)) / 0.18);
  let x = saturate((stops + 10) / 16.5);
  let sigmoid = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
  return pow(max(sigmoid * OUTSET, vec3f(1e-10)), vec3f(2.2)) * FROM_REC2020;
}

// Stephen Hill's fit of ACES 1's rendering and sRGB output transforms.
fn acesCurve(light: vec3f) -> vec3f {
  const TO_RENDERING = mat3x3f(0.59719, 0.35458, 0.04823, 0.07600, 0.90834, 0.01566, 0.02840, 0.13383, 0.83777);
  const TO_DISPLAY = mat3x3f(1.60475, -0.53108, -0.07367, -0.10208, 1.10813, -0.00605, -0.00327, -0.07276, 1.07602);
  // The fit is for a dim room. Brightened as in three.js, it leaves middle grey about where the other curves do.
  let x = light * TO_RENDERING / 0.6;
  return (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081) * TO_DISPLAY;
}
