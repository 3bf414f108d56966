import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { SceneEvaluator } from '../../engine/scene/evaluate.ts';
import { openScene } from '../../engine/scene/open.ts';
import { Tracer } from '../../engine/tracer/tracer.ts';
import { openDevice } from '../../main/services/adapters.ts';
import { FrameLoop } from './frame-loop.ts';

const PATIENCE = { timeout: 60_000, interval: 10 };

let device: GPUDevice;
let loop: FrameLoop;
let running: Promise<void>;
beforeAll(async () => {
  ({ device } = await openDevice());
});
afterEach(() => {
  loop.stop();
  return running;
});

/** A loop with no canvas, over an empty scene. `showSky` makes every pixel one grey. */
async function start(onPicture = () => {}) {
  const file = await openScene('sky.scene.json', async () => Buffer.from('{ "version": 1 }'));
  const [tracer, evaluator, seen] = [new Tracer(device), new SceneEvaluator(), { pictures: [], applied: [] }];
  loop = new FrameLoop(tracer, {
    picture(size) {
      seen.pictures.push({ ...size, samples: tracer.samples });
      onPicture();
    },
    status: (status) => Object.assign(seen, { status }),
  });
  loop.resize({ width: 64, height: 48 });
  loop.pace(4, false);
  running = loop.run();
  function showSky(level) {
    const grey = [level, level, level];
    loop.change(async () => {
      await tracer.setScene(
        evaluator.evaluate(file, { environment: { zenith: grey, horizon: grey, ground: grey } }).scene,
      );
      seen.applied.push(level);
      return true;
    });
  }
  const reach = (status) => vi.waitFor(() => expect(seen.status).toMatchObject(status), PATIENCE);
  return { tracer, seen, showSky, reach };
}

test('a scene is shown coarse, then at full size up to the limit, and never unfinished', async () => {
  const { tracer, seen, showSky, reach } = await start();
  showSky(0.25);
  await reach({ phase: 'done', samples: 4, width: 64, height: 48 });
  expect(seen.pictures[0]).toEqual({ width: 8, height: 6, samples: 1 });
  expect(seen.pictures.every(({ samples }) => samples > 0)).toBe(true);
  expect((await loop.exclusive(() => tracer.readFilm())).pixels[0]).toBeCloseTo(0.25, 6);
});

test('changes that come faster than pictures are skipped, and each one applied is shown', async () => {
  let level = 0;
  const { seen, showSky, reach } = await start(() => {
    if (level < 10) for (let i = 0; i < 2; i++) showSky(++level);
  });
  showSky(level);
  await reach({ phase: 'done' });
  expect(seen.applied).toEqual([0, 2, 4, 6, 8, 10]);
});

test('a paused view still gets one sharp picture, and goes on when resumed', async () => {
  const { showSky, reach } = await start();
  loop.pace(4, true);
  showSky(1);
  await reach({ phase: 'paused', samples: 1, width: 64 });
  loop.pace(4, false);
  await reach({ phase: 'done', samples: 4 });
});

test('a job that has caught up runs after the change that was waiting', async () => {
  const { seen, showSky, reach } = await start();
  showSky(0.25);
  await reach({ phase: 'done' });
  showSky(0.5);
  await loop.caughtUp();
  expect(await loop.exclusive(async () => [...seen.applied])).toEqual([0.25, 0.5]);
});
