/** Morphs and skins on the CPU, as the glTF specification words it, sharing no code with the tracer. */
import { mat4d } from 'wgpu-matrix';
import { randomStrip, randomTransform, times } from './random-scenes.ts';

const JOINTS = 5;
const TARGETS = 3;

const floats = (count, make) => Float32Array.from(times(count, make).flat());
const unit = (vector) => vector.map((x) => x / Math.hypot(...vector));

/** A strip with normals and tangents, `influences` joints a vertex, and morph targets if asked. */
export function riggedStrip(random, count, influences, morphs) {
  const strip = randomStrip(random, count);
  const vertices = strip.positions.length / 3;
  const weights = () => {
    const shares = times(influences, (i) => (i > 0 && random.chance(0.5) ? 0 : random.between(0.1, 1)));
    return shares.map((share) => share / shares.reduce((a, b) => a + b));
  };
  const offsets = () => floats(vertices, () => random.point(0.4));
  const joints = Uint32Array.from(times(vertices * influences, () => random.below(JOINTS)));
  return {
    ...strip,
    normals: floats(vertices, () => unit(random.point(1))),
    tangents: floats(vertices, () => [...unit(random.point(1)), random.pick([-1, 1])]),
    ...(influences > 0 && { skin: { joints, weights: floats(vertices, weights) } }),
    ...(morphs && { morphTargets: [{ positions: offsets(), normals: offsets() }, {}, { positions: offsets() }] }),
  };
}

export const jointRows = (...matrices) =>
  floats(matrices.length, (i) => [...mat4d.transpose(matrices[i])].slice(0, 12));

export const randomPose = (random) => ({
  weights: floats(TARGETS, () => random.between(-1, 1.5)),
  joints: jointRows(...times(JOINTS, () => randomTransform(random))),
});

function deformGeometry(geometry, { weights = [], joints }) {
  const { skin, morphTargets = [] } = geometry;
  if (!skin && morphTargets.length === 0) return geometry;
  const vertices = geometry.positions.length / 3;
  const morphed = (name, vertex) =>
    times(3, (axis) =>
      morphTargets.reduce(
        (sum, target, i) => sum + (weights[i] ?? 0) * (target[name]?.[3 * vertex + axis] ?? 0),
        geometry[name][3 * vertex + axis],
      ),
    );
  const matrices = times(vertices, (vertex) => {
    if (!skin || !joints) return mat4d.identity();
    const influences = skin.joints.length / vertices;
    const blend = (word) =>
      times(influences, (i) => vertex * influences + i).reduce(
        (sum, at) => sum + skin.weights[at] * joints[12 * skin.joints[at] + word],
        0,
      );
    return mat4d.transpose([...times(12, blend), 0, 0, 0, 1]);
  });
  const apply = (m, [x, y, z], w) => times(3, (i) => m[i] * x + m[4 + i] * y + m[8 + i] * z + m[12 + i] * w);
  const normalAt = (v) => unit(apply(mat4d.transpose(mat4d.inverse(matrices[v])), morphed('normals', v), 0));
  const tangentAt = (v) => [
    ...unit(apply(matrices[v], geometry.tangents.subarray(4 * v), 0)),
    geometry.tangents[4 * v + 3] * Math.sign(mat4d.determinant(matrices[v])),
  ];
  return {
    kind: 'triangles',
    indices: geometry.indices,
    positions: floats(vertices, (v) => apply(matrices[v], morphed('positions', v), 1)),
    ...(geometry.normals && { normals: floats(vertices, normalAt) }),
    ...(geometry.tangents && { tangents: floats(vertices, tangentAt) }),
  };
}

/** The instance with its deformation baked into a mesh of its own. */
export const baked = ({ deformation, ...instance }) =>
  deformation
    ? { ...instance, mesh: { geometries: instance.mesh.geometries.map((each) => deformGeometry(each, deformation)) } }
    : instance;
