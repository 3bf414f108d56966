import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { evaluate, parse } from '../testing/scenes.ts';
import { LIGHT_RIGS, MATERIAL_PRESETS } from './index.ts';

test('the material presets are valid, and named apart', () => {
  const materials = Object.fromEntries(MATERIAL_PRESETS.map(({ name, material }) => [name, material]));
  expect(Object.keys(parse({ materials }).materials)).toHaveLength(MATERIAL_PRESETS.length);
});

test.each(LIGHT_RIGS)('$name faces its subject from outside, and is as bright at any size', (rig) => {
  const luxAt = (size) => {
    const center = new Vector3(500, -3, 0).addScalar(size / 2);
    const { lights } = evaluate(rig.fit({ min: [500, -3, 0], max: [500 + size, size - 3, size] })).scene;
    return lights.reduce((sum, { position, direction, intensity }) => {
      const offset = center.clone().sub(new Vector3(...position));
      expect(offset.length()).toBeGreaterThan(size);
      expect(offset.angleTo(new Vector3(...direction))).toBeLessThan(0.01);
      return sum + intensity / offset.lengthSq();
    }, 0);
  };
  expect(luxAt(0.001) / luxAt(1000)).toBeCloseTo(1, 2);
});
