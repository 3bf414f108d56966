export const SQUARE_OBJ = `mtllib a.mtl
o Floor
v 0 0 0
v 1 0 0
v 1 1 0
v 0 1 0
vt 0 0
vt 1 0.25
vn 0 0 1
usemtl paint
f 1/1/1 2/2/1 3/2/1 4/1/1
`;

export const TEXT_STL = `solid part
facet normal 0 0 1
  outer loop
    vertex 0 0 0
    vertex 1 0 0
    vertex 0 1 0
  endloop
endfacet
endsolid part
`;

export function binaryStl(header = '', count = 1) {
  const bytes = Buffer.alloc(134);
  bytes.write(header.padEnd(80));
  bytes.writeUInt32LE(count, 80);
  bytes.writeFloatLE(1, 108);
  bytes.writeFloatLE(1, 124);
  return bytes;
}

/** `vertices` are rows of `properties`, each a type and a name. */
export function ply(format, properties, vertices, faces) {
  const header = [
    'ply',
    `format ${format} 1.0`,
    `element vertex ${vertices.length}`,
    ...properties.map((property) => `property ${property}`),
    `element face ${faces.length}`,
    'property list uchar int vertex_indices',
    'end_header\n',
  ].join('\n');
  const rows = [
    ...vertices.map((row) => row.map((value, i) => [properties[i].split(' ')[0], value])),
    ...faces.map((face) => [['uchar', face.length], ...face.map((index) => ['int', index])]),
  ];
  if (format === 'ascii')
    return Buffer.from(header + rows.map((row) => `${row.map(([, value]) => value).join(' ')}\n`).join(''));
  const arrays = { uchar: Uint8Array, int: Int32Array, float: Float32Array, double: Float64Array };
  const numbers = rows.flat().map(([type, value]) => Buffer.from(arrays[type].of(value).buffer));
  return Buffer.concat([
    Buffer.from(header),
    ...numbers.map((bytes) => (format.includes('big') ? bytes.reverse() : bytes)),
  ]);
}

export const XYZ = ['float x', 'float y', 'float z'];
