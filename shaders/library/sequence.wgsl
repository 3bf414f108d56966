// Evenly spread numbers, which converge sooner than random ones. They need no state, so no payload carries any.
import super::random::unitFloat;

// A rank-1 lattice. A search chose these to keep its points far apart at every power of two up to 65,536.
const GENERATOR = vec4u(1, 17939, 20923, 5585);

// Four numbers from 0 up to, but never, 1. Over a pixel's samples they cover the space evenly. Give each use in a
// sample a `dimension` of its own.
fn samplePoint(dimension: u32) -> vec4f {
  let pixel = dispatchRaysIndex();
  let keys = pcg4d(vec4u(pixel.xy, dimension, renderSeed()));
  let bits = shuffle(reverseBits(sampleIndex()), keys.x ^ (keys.y >> 7)) * GENERATOR + keys;
  return vec4f(unitFloat(bits.x), unitFloat(bits.y), unitFloat(bits.z), unitFloat(bits.w));
}

// Jarzynski and Olano (2020), "Hash Functions for GPU Rendering".
fn pcg4d(words: vec4u) -> vec4u {
  let mixed = crossMix(words * 1664525 + 1013904223);
  return crossMix(mixed ^ (mixed >> vec4u(16)));
}

fn crossMix(words: vec4u) -> vec4u {
  let x = words.x + words.y * words.w;
  let y = words.y + words.z * x;
  let z = words.z + x * y;
  return vec4u(x, y, z, words.w + y * z);
}

// Each bit depends only on those below it (Laine and Karras 2011), so the first 2^n samples stay a whole lattice, in an
// order that differs from one dimension to the next.
fn shuffle(reversed: u32, key: u32) -> u32 {
  var bits = reversed ^ (reversed * 0x3d20adea);
  bits = (bits + key) * ((key >> 16) | 1);
  bits ^= bits * 0x05526c56;
  return bits ^ (bits * 0x53a22864);
}
