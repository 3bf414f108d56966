import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readFile } from '../../main/services/read-file.ts';
import { Inspector } from '../inspect/inspector.ts';
import { agree } from '../inspect/survey.ts';
import { SceneEvaluator } from '../scene/evaluate.ts';
import { openScene } from '../scene/open.ts';
import { device, render, rowsOf, tracer } from '../testing/gpu.ts';
import { Tracer } from './tracer.ts';

const CORPUS = '../shared/corpus';
const FILM = { width: 64, height: 48 };
const MODELS = ['gltf/AlphaBlendModeTest.glb', 'gltf/GlamVelvetSofa.glb', 'gltf/IridescenceSuzanne.glb'];

describe.skipIf(!existsSync(CORPUS))('on the corpus', () => {
  test.each(MODELS)('the schedules and the debugger agree on %s', async (model) => {
    const { scene } = new SceneEvaluator().evaluate(await openScene(`${CORPUS}/${model}`, readFile), { aspect: 4 / 3 });
    const fused = await render(scene, FILM);
    const staged = new Tracer(device, { schedule: 'staged' });
    await staged.setScene(scene);
    staged.setFilm(FILM);
    while (staged.samples === 0) await staged.advance(1);
    const others = rowsOf(await staged.readFilm()).flat();
    staged.destroy();
    const apart = fused.flat().filter((pixel, i) => !pixel.every((value, channel) => agree(value, others[i][channel])));
    expect(apart.length).toBeLessThanOrEqual(others.length / 1000);

    const inspector = new Inspector(tracer);
    let hits = 0;
    for (let x = 8; x < 56; x += 2) {
      const { radiance, events } = await inspector.capture({ x, y: 24, sample: 0 });
      expect(radiance.map((value, channel) => agree(value, fused[24][x][channel]))).toEqual([true, true, true]);
      hits += Number(events.some(({ kind }) => kind === 'closest-hit'));
    }
    expect(hits).toBeGreaterThan(5);
  });
});
