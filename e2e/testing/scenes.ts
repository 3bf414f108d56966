import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { test } from '@playwright/test';
import { GltfBuilder } from '../../engine/formats/testing/gltf.ts';

/** Writes a file for this test and gives its path. */
export function write(name, contents) {
  const path = test.info().outputPath(name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof contents === 'string' || Buffer.isBuffer(contents) ? contents : JSON.stringify(contents));
  return path;
}

export const FRONT = { albedo: [0.8, 0.1, 0.1], emission: [0.25, 0, 0] };
export const RIGHT = { albedo: [0.1, 0.6, 0.1], emission: [0, 0.125, 0] };

/** Two faces of the cube from -1 to 1: a red one towards +Z and a green one towards +X. Neither sees the other. */
export function corner() {
  const model = new GltfBuilder([-1, -1, 1, 1, -1, 1, 1, 1, 1, -1, -1, 1, 1, 1, 1, -1, 1, 1]);
  model.primitive.material = 0;
  const quarterTurn = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
  model.json.meshes.push({ primitives: [{ ...model.primitive, material: 1 }] });
  return model.with({
    extensionsUsed: ['KHR_materials_specular'],
    scenes: [{ nodes: [0, 1] }],
    nodes: [
      { name: 'Front', mesh: 0 },
      { name: 'Right <b>', mesh: 1, rotation: quarterTurn },
    ],
    materials: [FRONT, RIGHT].map(({ albedo, emission }) => ({
      pbrMetallicRoughness: { baseColorFactor: [...albedo, 1], metallicFactor: 0 },
      emissiveFactor: emission,
      extensions: { KHR_materials_specular: { specularFactor: 0 } },
    })),
  });
}

export const SKY = 0.5;
export const CAMERA = { eye: [0, 0, 5], target: [0, 0, 0], fov: 60 };

/** The corner under a constant sky. Its model is in a sibling folder. */
export function cornerScene(more = {}) {
  write('models #1/cörner 100%.glb', corner().glb());
  return write('shots/corner.scene.json', {
    version: 1,
    cameras: { main: CAMERA },
    environment: [SKY, SKY, SKY],
    objects: { corner: { model: '../models #1/cörner 100%.glb' } },
    ...more,
  });
}

/** Which of red, green and blue stands out, or grey. */
export function hue(color) {
  const strongest = Math.max(...color);
  return strongest - Math.min(...color) < 8 ? 'grey' : ['red', 'green', 'blue'][color.indexOf(strongest)];
}

/** The runs of one hue along the picture's middle row. */
export function runs({ width, height, at }) {
  const found = [];
  for (let x = 0; x < width; x++) {
    const name = hue(at(x, height / 2));
    if (found.at(-1)?.hue === name) found.at(-1).end = x + 1;
    else found.push({ hue: name, start: x, end: x + 1 });
  }
  return found.filter(({ start, end }) => end - start > 2);
}

export const hues = (picture) => runs(picture).map(({ hue }) => hue);
