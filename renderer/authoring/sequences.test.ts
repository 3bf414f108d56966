import { expect, test } from 'vitest';
import { SceneEvaluator } from '../../engine/scene/evaluate.ts';
import { device, render, rowsOf, tracer } from '../../engine/testing/gpu.ts';
import { dice, times } from '../../engine/testing/random-scenes.ts';
import { Tracer } from '../../engine/tracer/tracer.ts';
import { useStore } from '../app/store.ts';
import { redo, undo } from '../project/history.ts';
import { editAtRandom, KEEPERS } from './testing/random-edits.ts';
import { openWorkbench, reopen } from './testing/workbench.ts';

const SEQUENCES = Number(process.env.RAYSCOPE_EDIT_SEQUENCES ?? 16);
const EDITS = 50;

const YARD = {
  cameras: { keeper: { eye: [1, 3, 7], target: [0, 0.5, 0] } },
  environment: [0.5, 0.5, 0.6],
  materials: { clay: { baseColor: [0.7, 0.4, 0.3] } },
  objects: {
    floor: { shape: { type: 'plane', size: 8 }, position: [0, -0.51, 0], material: 'clay' },
    crate: { shape: 'box', rotation: [0, 30, 0], scale: 1.5 },
    garden: { model: 'garden.glb', parent: 'crate', position: [1, 0.3, 0] },
  },
};

const history = () => useStore.getState().history;

/** All that the tracer takes, but for meshes and pixels. */
function summary({ scene: { instances, materials, lights, camera, environment } }) {
  const materialOf = ({ material }) =>
    JSON.stringify(materials[material], (field, value) => (field === 'pixels' ? 0 : value));
  const parts = ({ subMeshes }) => subMeshes.map((part) => [materialOf(part), part.flags, part.dropped]);
  return {
    instances: instances.map((each) => [each.key, each.transform, each.hiddenFrom, parts(each)]),
    lights,
    camera,
    environment,
  };
}

const loadAfresh = async (document) => new SceneEvaluator().evaluate(await reopen(document), useStore.getState().view);

test('after random edits, saving and opening gives the last document and undoing all gives the first', async () => {
  const made = new Set();
  for (let seed = 1; seed <= SEQUENCES; seed++) {
    const variants = seed % 3 ? undefined : { day: {}, dusk: { objects: { crate: { scale: 2 } } } };
    const bench = await openWorkbench({ ...YARD, variants });
    const random = dice(seed);
    for (let i = 0; i < EDITS; i++) made.add(await editAtRandom(bench, random));

    const last = bench.document();
    expect(JSON.parse(JSON.stringify((await reopen(last)).document)), `seed ${seed}`).toEqual(
      JSON.parse(JSON.stringify(last)),
    );
    expect(JSON.stringify(summary(await bench.evaluate())), `seed ${seed}`).toBe(
      JSON.stringify(summary(await loadAfresh(last))),
    );

    let steps = 0;
    for (; history().undo !== undefined; steps++) undo();
    expect(bench.document(), `seed ${seed}`).toBe(bench.first);
    times(steps, redo);
    expect(bench.document(), `seed ${seed}`).toBe(last);
  }
  expect(made.size).toBeGreaterThan(30);
});

const FILM = { width: 32, height: 24, samples: 1 };

const shareThatDiffers = (a, b) =>
  a.flat().filter((pixel, i) => pixel.some((value, channel) => Math.abs(value - b.flat()[i][channel]) > 0.01)).length /
  (FILM.width * FILM.height);

async function renderAfresh(document) {
  const fresh = new Tracer(device);
  await fresh.setScene((await loadAfresh(document)).scene);
  fresh.setFilm(FILM);
  while (fresh.samples < FILM.samples) await fresh.advance(FILM.samples);
  return rowsOf(await fresh.readFilm().finally(() => fresh.destroy()));
}

test.each(times(Math.ceil(SEQUENCES / 8), (i) => 101 + i))(
  'the picture after incremental updates is that of a fresh load: seed %i',
  async (seed) => {
    const bench = await openWorkbench({
      ...YARD,
      lights: KEEPERS.lights,
      materials: { ...YARD.materials, ...KEEPERS.materials },
      objects: { ...YARD.objects, ...KEEPERS.objects },
    });
    const random = dice(seed);
    const first = await render((await bench.evaluate()).scene, FILM);
    for (let i = 0; i < EDITS; i++) {
      await editAtRandom(bench, random, { isPlain: true });
      await tracer.setScene((await bench.evaluate()).scene);
    }
    const last = await render((await bench.evaluate()).scene, FILM);
    expect(shareThatDiffers(last, first)).toBeGreaterThan(0.2);
    // An object that has moved is traced in its own space, and rounding may take a grazing path elsewhere.
    expect(shareThatDiffers(last, await renderAfresh(bench.document()))).toBeLessThan(0.005);
  },
);
