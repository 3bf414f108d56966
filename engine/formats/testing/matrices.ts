import { mat4d } from 'wgpu-matrix';

function composed({ translation, rotation, scale }) {
  const matrix = mat4d.scale(mat4d.fromQuat([...rotation]), [...scale]);
  matrix.set(translation, 12);
  return matrix;
}

export function worldMatrices(nodes) {
  const world = [];
  for (const node of nodes) {
    const local = node.matrix ? Float64Array.from(node.matrix) : composed(node);
    world.push(node.parent === undefined ? local : mat4d.multiply(world[node.parent], local));
  }
  return world;
}
