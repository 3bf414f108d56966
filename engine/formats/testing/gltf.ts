import { InputError } from '../../errors.ts';
import { loadModel } from '../load-model.ts';

const COMPONENT_TYPES = {
  Int8Array: 5120,
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Uint32Array: 5125,
  Float32Array: 5126,
};

export const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];

/** Builds glTF files by hand, valid or not. It starts as one triangle in one node. */
export class GltfBuilder {
  json = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [],
    accessors: [],
    bufferViews: [],
  };
  binary = Buffer.alloc(0);

  constructor(positions = TRIANGLE) {
    this.primitive = { attributes: { POSITION: this.accessor(positions, 'VEC3') } };
    this.json.meshes.push({ primitives: [this.primitive] });
  }

  view(array, extra = {}) {
    const bytes = Buffer.from(array.buffer, array.byteOffset, array.byteLength);
    this.json.bufferViews.push({ buffer: 0, byteOffset: this.binary.length, byteLength: bytes.length, ...extra });
    this.binary = Buffer.concat([this.binary, bytes, Buffer.alloc(-bytes.length & 3)]);
    return this.json.bufferViews.length - 1;
  }

  accessor(values, type, extra = {}) {
    const array = Array.isArray(values) ? new Float32Array(values) : values;
    const count = array.length / { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 }[type];
    const componentType = COMPONENT_TYPES[array.constructor.name];
    return this.json.accessors.push({ bufferView: this.view(array), componentType, count, type, ...extra }) - 1;
  }

  with(json) {
    Object.assign(this.json, json);
    return this;
  }

  gltf(uri = `data:application/octet-stream;base64,${this.binary.toString('base64')}`) {
    return Buffer.from(JSON.stringify({ ...this.json, buffers: [{ uri, byteLength: this.binary.length }] }));
  }

  glb(padding = ' ') {
    const text = Buffer.from(JSON.stringify({ ...this.json, buffers: [{ byteLength: this.binary.length }] }));
    const json = Buffer.concat([text, Buffer.alloc(4 + (-text.length & 3), padding)]);
    const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
    const header = words(0x46546c67, 2, 28 + json.length + this.binary.length, json.length, 0x4e4f534a);
    return Buffer.concat([header, json, words(this.binary.length, 0x004e4942), this.binary]);
  }

  load(options) {
    return loadFiles({ 'model.glb': this.glb() }, options);
  }
}

/** Loads the first of `files`. */
export function loadFiles(files, options) {
  const read = async (path) => {
    if (!files[path]) throw new InputError(`${path}: no such file`);
    return new Uint8Array(files[path]);
  };
  return loadModel(Object.keys(files)[0], read, options);
}

export const geometryOf = (model, node = 0) => model.nodes[node].mesh.geometries[0];
