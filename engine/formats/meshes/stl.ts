import { STLLoader } from 'three/examples/jsm/loaders/STLLoader.js';
import { InputError } from '../../errors.ts';
import { sequence, toRgba } from '../arrays.ts';
import { allLinesOf, checkTriangleCount, type MeshFile, parseNumber, quoted } from './mesh-file.ts';
import { weld } from './weld.ts';

const HEADER_BYTES = 84;
const FACET_BYTES = 50;

/** Facets' normals are often wrong, and say no more than their corners do, so they are not read. */
export function read(bytes: Uint8Array): MeshFile {
  const warnings: string[] = [];
  // A binary file may begin with "solid" too, but its count holds a zero.
  const start = bytes.subarray(0, 512);
  const isText = !start.includes(0) && /^\s*solid/i.test(new TextDecoder().decode(start));
  const { attributes } = new STLLoader().parse(isText ? checkedText(bytes, warnings) : checkedBinary(bytes, warnings));
  const positions = attributes.position.array as Float32Array;
  if (positions.length === 0) throw new InputError('it has no facets');
  const colors = attributes.color && toRgba(attributes.color.array as Float32Array, 3);
  const geometry = weld({ positions, colors }, sequence(positions.length / 3));
  return { objects: [{ name: '', geometries: [geometry], materials: [0] }], materials: [{ name: '' }], warnings };
}

/** The loader allocates whatever the count claims, and takes a file with spare bytes for text. */
function checkedBinary(bytes: Uint8Array, warnings: string[]): ArrayBuffer {
  if (bytes.length < HEADER_BYTES) throw new InputError('not an STL file, or a truncated one');
  const room = (bytes.length - HEADER_BYTES) / FACET_BYTES;
  // Exporters that stream leave the count at 0.
  const count = new DataView(bytes.buffer, bytes.byteOffset).getUint32(80, true) || Math.floor(room);
  if (count > room) {
    throw new InputError(
      `it is truncated, or is not STL: it claims ${count} facets and has room for ${Math.floor(room)}`,
    );
  }
  checkTriangleCount(count);
  if (room - count >= 1) warnings.push(`What follows its ${count} facets is left out.`);
  const { buffer } = new Uint8Array(bytes.subarray(0, HEADER_BYTES + count * FACET_BYTES));
  new DataView(buffer).setUint32(80, count, true);
  return buffer;
}

/** The loader knows only lower case, and skips what it does not understand. */
function checkedText(bytes: Uint8Array, warnings: string[]): ArrayBuffer {
  // It reads a binary header's worth of any file.
  const kept = ['solid'.padEnd(HEADER_BYTES)];
  let [corners, last] = [[] as string[], ''];
  for (const [i, line] of allLinesOf(bytes).entries()) {
    const place = () => `line ${i + 1}`;
    const [word, ...numbers] = line.trim().split(/\s+/);
    const keyword = word.toLowerCase();
    if (keyword === 'vertex') {
      if (numbers.length < 3) throw new InputError(`${place()}: a vertex needs 3 numbers`);
      // The loader's pattern matches no NaN, but a number too large for it has the same effect.
      const xyz = numbers.slice(0, 3).map((number) => parseNumber(number, place));
      corners.push(`vertex ${xyz.map((value) => (Number.isFinite(value) ? value : 1e99)).join(' ')}`);
    } else if (keyword === 'endfacet') {
      if (corners.length !== 3) throw new InputError(`${place()}: a facet has ${corners.length} vertices, not 3`);
      kept.push(`facet normal 0 0 0 ${corners.join(' ')} endfacet`);
      corners = [];
    } else if (!/^(|solid.*|facet|outer|endloop|end|endsolid.*|color|\W.*)$/.test(keyword)) {
      throw new InputError(`${place()}: ${quoted(word)} is not a word of STL`);
    }
    last = /^[a-z]/.test(keyword) ? keyword : last;
  }
  if (corners.length > 0) throw new InputError('it is truncated: it ends inside a facet');
  if (!/^end(solid|$)/.test(last)) warnings.push('It has no "endsolid", so it may be truncated.');
  return new TextEncoder().encode(`${kept.join('\n')} endsolid`).buffer;
}
