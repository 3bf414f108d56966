/** Makes models and scenes of any size, the same on every run. */
import { Document, NodeIO } from '@gltf-transform/core';
import { EXTMeshGPUInstancing } from '@gltf-transform/extensions';
import type { SceneDocument } from '../../engine/scene/document/schema/document.ts';
import type { TriangleGeometry } from '../../engine/scene/scene.ts';

type Hills = TriangleGeometry & { normals: Float32Array };

/** A square of hills 2 m wide, of about this many triangles. */
export function hills(triangles: number): Hills {
  const cells = Math.round(Math.sqrt(triangles / 2));
  const side = cells + 1;
  const [positions, normals] = [new Float32Array(3 * side ** 2), new Float32Array(3 * side ** 2)];
  const indices = new Uint32Array(6 * cells ** 2);
  for (let vertex = 0, at = 0; vertex < side ** 2; vertex++) {
    const [column, row] = [vertex % side, Math.floor(vertex / side)];
    const [x, z] = [(2 * column) / cells - 1, (2 * row) / cells - 1];
    positions.set([x, 0.2 * Math.sin(9 * x) * Math.sin(7 * z), z], 3 * vertex);
    const slope = [-1.8 * Math.cos(9 * x) * Math.sin(7 * z), 1, -1.4 * Math.sin(9 * x) * Math.cos(7 * z)];
    const length = Math.hypot(slope[0], 1, slope[2]);
    for (let axis = 0; axis < 3; axis++) normals[3 * vertex + axis] = slope[axis] / length;
    if (column < cells && row < cells)
      for (const step of [0, side, 1, 1, side, side + 1]) indices[at++] = vertex + step;
  }
  return { kind: 'triangles', positions, normals, indices };
}

/** The place of one of `count` things on a square grid 2 m wide. */
export function gridPlace(index: number, count: number, height = 0): [number, number, number] {
  const side = Math.ceil(Math.sqrt(count));
  return [(2 * (index % side)) / side - 1, height, (2 * Math.floor(index / side)) / side - 1];
}

/** With `copies`, that many small instances of it on a grid. */
export function glbOf({ positions, normals, indices }: Hills, copies?: number): Promise<Uint8Array> {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (array: Float32Array | Uint32Array, type: 'VEC3' | 'SCALAR' = 'VEC3') =>
    document
      .createAccessor('', buffer)
      .setType(type)
      .setArray(array as Float32Array<ArrayBuffer>);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor(positions))
    .setAttribute('NORMAL', accessor(normals))
    .setIndices(accessor(indices, 'SCALAR'));
  const node = document.createNode().setMesh(document.createMesh().addPrimitive(primitive));
  document.createScene().addChild(node);
  if (copies) {
    const places = new Float32Array(3 * copies);
    for (let copy = 0; copy < copies; copy++) places.set(gridPlace(copy, copies), 3 * copy);
    const instancing = document
      .createExtension(EXTMeshGPUInstancing)
      .createInstancedMesh()
      .setAttribute('TRANSLATION', accessor(places))
      .setAttribute('SCALE', accessor(new Float32Array(3 * copies).fill(1 / Math.sqrt(copies))));
    node.setExtension(EXTMeshGPUInstancing.EXTENSION_NAME, instancing);
  }
  return new NodeIO().registerExtensions([EXTMeshGPUInstancing]).writeBinary(document);
}

const threes = (values: Float32Array | Uint32Array, line: (three: number[]) => string): string =>
  Array.from({ length: values.length / 3 }, (_, i) => line([...values.subarray(3 * i, 3 * i + 3)])).join('');

export const objOf = ({ positions, indices }: Hills): string =>
  threes(positions, (point) => `v ${point.map((x) => x.toFixed(6)).join(' ')}\n`) +
  threes(indices, (corners) => `f ${corners.map((index) => index + 1).join(' ')}\n`);

export function plyOf({ positions, indices }: Hills): Uint8Array {
  const count = indices.length / 3;
  const header = [
    ...['ply', 'format binary_little_endian 1.0', `element vertex ${positions.length / 3}`],
    ...['x', 'y', 'z'].map((axis) => `property float ${axis}`),
    ...[`element face ${count}`, 'property list uchar uint vertex_indices', 'end_header\n'],
  ];
  const faces = Buffer.alloc(13 * count, 3);
  for (const [i, index] of indices.entries()) faces.writeUInt32LE(index, 1 + 4 * i + Math.floor(i / 3));
  return Buffer.concat([Buffer.from(header.join('\n')), new Uint8Array(positions.buffer), faces]);
}

export function stlOf({ positions, indices }: Hills): Uint8Array {
  const bytes = Buffer.alloc(84 + (50 * indices.length) / 3);
  bytes.writeUInt32LE(indices.length / 3, 80);
  for (const [i, index] of indices.entries()) {
    const at = 96 + 50 * Math.floor(i / 3) + 12 * (i % 3);
    for (let axis = 0; axis < 3; axis++) bytes.writeFloatLE(positions[3 * index + axis], at + 4 * axis);
  }
  return bytes;
}

const named = <T>(prefix: string, count: number, make: (index: number) => T): Record<string, T> =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`${prefix} ${index}`, make(index)]));

/** Balls on a floor, which turns, under lamps. */
export function ballsScene({ balls = 100, materials = 1, lights = 1 }): SceneDocument {
  return {
    version: 1,
    cameras: { main: { eye: [0, 1.5, 2.5] } },
    lights: named('lamp', lights, (i) => ({ type: 'point', position: gridPlace(i, lights, 1), intensity: 2 / lights })),
    materials: named('paint', materials, (i) => ({ baseColor: [i / materials, 0.5, 0.2], roughness: 0.3 })),
    objects: {
      floor: { shape: { type: 'plane', size: 3 }, animation: { spin: [0, 10, 0] } },
      ...named('ball', balls, (i) => ({
        shape: { type: 'sphere', segments: 32 },
        position: gridPlace(i, balls, 0.1),
        scale: 1.6 / Math.sqrt(balls),
        material: `paint ${i % materials}`,
      })),
    },
  };
}
