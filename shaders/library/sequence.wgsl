// Evenly spread numbers, which converge sooner than random ones. They need no state, so no payload carries any.
import super::random::{unitFloat, xxhash32};

// A rank-1 lattice. A search chose these to keep its points far apart at every power of two up to 65,536.
const GENERATOR = vec4u(1, 17939, 20923, 5585);
// Large odd numbers, which make of one key a shift along each axis.
const SHIFTS = vec4u(0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f);

// Four numbers from 0 up to, but never, 1. Over a pixel's samples they cover the space evenly. Give each use in a
// sample a `dimension` of its own.
fn samplePoint(dimension: u32) -> vec4f {
  let pixel = dispatchRaysIndex();
  let key = xxhash32(vec3u(pixel.x | (pixel.y << 16), dimension, renderSeed() * 0x9e3779b9));
  let bits = shuffle(reverseBits(sampleIndex()), key) * GENERATOR + key * SHIFTS;
  return vec4f(unitFloat(bits.x), unitFloat(bits.y), unitFloat(bits.z), unitFloat(bits.w));
}

// Each bit depends only on those below it (Laine and Karras 2011), so the first 2^n samples stay a whole lattice, in an
// order that differs from one dimension to the next.
fn shuffle(reversed: u32, key: u32) -> u32 {
  var bits = reversed ^ (reversed * 0x3d20adea);
  bits = (bits + key) * ((key >> 16) | 1);
  bits ^= bits * 0x05526c56;
  return bits ^ (bits * 0x53a22864);
}
