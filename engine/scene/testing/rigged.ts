import { Matrix4 } from 'three';
import { modelOf, TRIANGLE, triangleNode } from './scenes.ts';

const channel = (node, path, values) => ({
  node,
  path,
  interpolation: 'linear',
  times: Float32Array.of(0, 2),
  values: Float32Array.from(values),
});

/** The first vertex follows the hip, the second the knee, and the third both. The target lifts the third along Z. */
export const LEG = {
  ...TRIANGLE,
  normals: new Float32Array(9),
  skin: {
    joints: Uint32Array.of(0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0),
    weights: Float32Array.of(1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0),
  },
  morphTargets: [{ positions: Float32Array.of(0, 0, 0, 0, 0, 0, 0, 0, 3) }],
};

/** In two seconds the knee, at x = 0.5, turns a quarter about Z, and the target goes from 0 to 1. */
export const riggedModel = () =>
  modelOf(
    [
      { name: 'hip' },
      { name: 'knee', parent: 0, translation: [0.5, 0, 0] },
      {
        name: 'leg',
        translation: [100, 0, 0],
        mesh: { geometries: [LEG] },
        materials: [0],
        weights: [0],
        skin: {
          joints: [0, 1],
          inverseBindMatrices: [new Matrix4().elements, new Matrix4().makeTranslation(-0.5, 0, 0).elements],
        },
      },
      triangleNode({ name: 'shoe', parent: 1, materials: [1] }),
    ],
    {
      materials: [{ name: 'Skin' }, { name: 'Leather' }],
      animations: [
        {
          name: 'kick',
          channels: [
            channel(1, 'rotation', [0, 0, 0, 1, 0, 0, Math.SQRT1_2, Math.SQRT1_2]),
            channel(2, 'weights', [0, 1]),
          ],
        },
      ],
    },
  );
