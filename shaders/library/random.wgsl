// Random numbers. The state is a plain u32, so that a payload can carry it.

// Mixes three words into one, with the rounds of Collet's xxHash32. See Jarzynski and Olano (2020), "Hash Functions
// for GPU Rendering".
fn xxhash32(words: vec3u) -> u32 {
  var hash = xxhashRound(xxhashRound(words.z + 374761393, words.x), words.y);
  hash = 2246822519 * (hash ^ (hash >> 15));
  hash = 3266489917 * (hash ^ (hash >> 13));
  return hash ^ (hash >> 16);
}

fn xxhashRound(hash: u32, word: u32) -> u32 {
  let sum = hash + word * 3266489917;
  return 668265263 * ((sum << 17) | (sum >> 15));
}

// A state of its own for this pixel, sample and render seed.
fn sampleSeed() -> u32 {
  let pixel = dispatchRaysIndex();
  return xxhash32(vec3u(pixel.x | (pixel.y << 16), sampleIndex(), renderSeed() * 0x9e3779b9));
}

// O'Neill's 32-bit PCG, with the RXS-M-XS output function.
fn pcg(state: ptr<function, u32>) -> u32 {
  *state = *state * 747796405 + 2891336453;
  let word = ((*state >> ((*state >> 28) + 4)) ^ *state) * 277803737;
  return (word >> 22) ^ word;
}

// From 0 up to, but never, 1.
fn unitFloat(bits: u32) -> f32 {
  return f32(bits >> 8) * 0x1p-24;
}

fn random(state: ptr<function, u32>) -> f32 {
  return unitFloat(pcg(state));
}

fn random2(state: ptr<function, u32>) -> vec2f {
  let x = random(state);
  return vec2f(x, random(state));
}

// For any-hit stages: a number that depends only on the ray's seed and on what was hit, so that each layer decides by
// itself, and the same way in whatever order the layers are met.
fn randomAtHit(seed: u32) -> f32 {
  return unitFloat(xxhash32(vec3u(xxhashRound(instanceIndex(), geometryIndex()), primitiveIndex(), seed)));
}
