import { InputError } from '../../errors.ts';
import { NO_ASSETS } from '../assets.ts';
import { parseDocument } from '../document/read.ts';
import { SceneEvaluator } from '../evaluate.ts';
import { DEFAULT_MATERIAL } from '../material.ts';

/** A `ReadFile` over bytes, text or JSON in memory. Its `reads` lists the paths asked for. */
export function memoryFiles(files) {
  const read = async (path) => {
    read.reads.push(path);
    const file = files[path];
    if (file === undefined) throw new InputError(`${path}: no such file`);
    if (ArrayBuffer.isView(file)) return new Uint8Array(file.buffer, file.byteOffset, file.byteLength);
    return new TextEncoder().encode(typeof file === 'string' ? file : JSON.stringify(file));
  };
  read.reads = [];
  return read;
}

export const parse = (sections) => parseDocument(JSON.stringify({ version: 1, ...sections }), 'test.scene.json');

/** An open scene from a document's sections and models by path. */
export function sceneOf(sections, models = {}) {
  const assets = { ...NO_ASSETS, models: new Map(Object.entries(models)) };
  return { path: 'test.scene.json', document: parse(sections), assets, warnings: [] };
}

export const evaluate = (sections, view = {}, models = {}) =>
  new SceneEvaluator().evaluate(sceneOf(sections, models), view);

export const TRIANGLE = {
  kind: 'triangles',
  positions: new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]),
  indices: new Uint32Array([0, 1, 2]),
};

/** A model from partial nodes and materials. */
export function modelOf(nodes, { materials = [{}], animations = [] } = {}) {
  return {
    nodes: nodes.map((node) => ({
      name: '',
      translation: [0, 0, 0],
      rotation: [0, 0, 0, 1],
      scale: [1, 1, 1],
      ...node,
    })),
    materials: materials.map((material) => ({ ...DEFAULT_MATERIAL, ...material })),
    animations,
    warnings: [],
  };
}

export const triangleNode = (node = {}) => ({ mesh: TRIANGLE_MESH, materials: [0], ...node });
const TRIANGLE_MESH = { geometries: [TRIANGLE] };

export const transformPoint = (m, [x, y, z]) =>
  [0, 1, 2].map((row) => m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row]);

/** Rounds away floating-point noise and the sign of zero. */
export const rounded = (numbers, digits = 6) => [...numbers].map((number) => Number(number.toFixed(digits)) + 0);

/** Numbers in [0, 1) from a Lehmer generator. */
export function seededRandom(seed) {
  let state = seed * 7919 + 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}
