/**
 * Times the viewport with no window: the page's own history and edits feed the worker's own session and frame loop.
 * Both run on one thread here, so each waits for the other, as they do not in the app.
 *
 * `node out/bench/viewport.js MODEL [--eye X,Y,Z --target X,Y,Z] [--size WxH] [--instances N] [--seconds S]`
 */
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { localDecoders } from '../engine/formats/decoders.ts';
import type { SceneDocument } from '../engine/scene/document/schema/document.ts';
import { objectKey } from '../engine/scene/keys.ts';
import type { Camera } from '../engine/scene/scene.ts';
import { Tracer } from '../engine/tracer/tracer.ts';
import { buildThreads } from '../main/cli/support/build-threads.ts';
import { openDevice } from '../main/services/adapters.ts';
import { readFile } from '../main/services/read-file.ts';
import { changeView, FIRST_VIEW, useStore } from '../renderer/app/store.ts';
import { setItemFields } from '../renderer/authoring/edit-scene.ts';
import { keepFollowing } from '../renderer/project/follow.ts';
import { beginGesture, forgetHistory } from '../renderer/project/history.ts';
import { orbit } from '../renderer/viewport/camera-moves.ts';
import type { Size } from '../renderer/worker/frame-loop.ts';
import type { Report } from '../renderer/worker/report.ts';
import type { Present } from '../renderer/worker/screen.ts';

// The session's modules ask a browser about its threads as they load. Node has no web workers, so files decode here.
Object.defineProperties(globalThis, {
  navigator: { value: { hardwareConcurrency: 1 } },
  crossOriginIsolated: { value: false },
});
const { Session } = await import('../renderer/worker/session.ts');
Object.assign((await import('../renderer/worker/decode-pool.ts')).LOADING, { decoders: localDecoders });

const POINTER_MS = 1000 / 60;
/** Quicker than frames can be, so that the loop never waits for the orbit. */
const EAGER_MS = 2;
const WARM_UP_SECONDS = 1;
/** The orbit swings to and fro by this many radians, so that a view of a room stays inside it. */
const SWING = 0.12;

const text = { type: 'string' } as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    eye: text,
    target: text,
    size: { ...text, default: '1920x1080' },
    instances: { ...text, default: '10000' },
    seconds: { ...text, default: '6' },
  },
});
const [width, height] = values.size.split('x').map(Number);
const seconds = Number(values.seconds);
const { device, name: adapter, software: isSoftware } = await openDevice();

/** Stands in for a canvas. */
function offscreen(onFrame?: (size: Size) => void): Present {
  let texture: GPUTexture | undefined;
  return ({ width, height }, draw) => {
    if (texture?.width !== width || texture.height !== height) {
      texture?.destroy();
      texture = device.createTexture({
        size: [width, height],
        format: 'bgra8unorm',
        usage: GPUTextureUsage.RENDER_ATTACHMENT,
      });
    }
    draw(texture);
    onFrame?.({ width, height });
  };
}

/** When each revision was in the GPU's queue, and when each frame was drawn and of which revision. */
let followed: { revision: number; at: number }[] = [];
let frames: { revision: number; at: number; share: number }[] = [];
let opened: SceneDocument = { version: 1 };
const SCENE_PATH = resolve('bench.scene.json');

function receive(update: Partial<Report>): void {
  const { followedRevision: revision, saved, fatal, viewErrors } = structuredClone(update);
  const failure = fatal ?? viewErrors?.[0]?.message;
  if (failure) throw new Error(failure);
  if (revision !== undefined) followed.push({ revision, at: performance.now() });
  if (saved) forgetHistory();
  useStore.setState({ ...update, ...(saved && { project: saved, view: FIRST_VIEW, revision: 0 }) });
}

const session = new Session({
  tracer: new Tracer(device, { threads: buildThreads, isEditable: true }),
  adapter,
  isSoftware,
  read: async (path) => (path === SCENE_PATH ? Buffer.from(JSON.stringify(opened)) : readFile(path)),
  report: receive,
  present: offscreen((size) => {
    frames.push({ revision: useStore.getState().followedRevision, at: performance.now(), share: size.width / width });
  }),
});
keepFollowing((update) => session.follow(structuredClone(update)));
session.resize({ width, height });
session.pace(Number.POSITIVE_INFINITY, false);
session.screen.attach(offscreen());

/** With the grid on and one object outlined, as while an artist works. */
async function open(document: SceneDocument, selected: string): Promise<void> {
  opened = document;
  const [error] = await session.open(SCENE_PATH, FIRST_VIEW);
  if (error) throw new Error(error.message);
  session.screen.setOverlays({
    layer: 'picture',
    hasGrid: true,
    selection: [objectKey(selected)],
    width,
    height,
    density: 1,
  });
  while (!session.screen.warmUp()) await sleep(10);
  await untilRefining();
}

async function untilRefining(): Promise<void> {
  const isRefining = ({ status, revision, followedRevision } = useStore.getState()): boolean =>
    status?.phase === 'refining' && revision === followedRevision;
  while (!isRefining()) await sleep(10);
}

const quantile = (list: readonly number[], share: number): number =>
  list.toSorted((a, b) => a - b)[Math.min(Math.floor(share * list.length), list.length - 1)];
const spread = (list: readonly number[]): string =>
  [0.5, 0.95].map((share) => (quantile(list, share)?.toFixed(1) ?? '-').padStart(7)).join('');

interface Step {
  revision: number;
  at: number;
}

/** Calls `act` with the seconds so far, `wait`ing between calls, and prints what became of those after the warm-up. */
async function time(
  label: string,
  act: (seconds: number) => void,
  wait: (due: number) => Promise<unknown>,
): Promise<void> {
  const steps: Step[] = [];
  const started = performance.now();
  const from = started + 1000 * WARM_UP_SECONDS;
  [followed, frames] = [[], []];
  while (performance.now() < from + 1000 * seconds || steps.length < 3) {
    const at = performance.now();
    act((at - started) / 1000);
    // The page sends its update in a microtask.
    await Promise.resolve();
    if (at >= from) steps.push({ revision: useStore.getState().revision, at });
    await wait(at);
  }
  const shown = frames.filter(({ at }) => at >= from);
  await untilRefining();
  const until = (events: readonly Step[]): number[] =>
    steps.map(({ revision, at }) => (events.find((each) => each.revision >= revision)?.at ?? Number.NaN) - at);
  const isSteady = wait !== afterRest;
  const gaps = isSteady ? shown.slice(1).map(({ at }, i) => at - shown[i].at) : [];
  const shares = isSteady ? shown.map(({ share }) => 100 * share) : [];
  const sides = [0.5, 0.05].map((share) => (quantile(shares, share)?.toFixed(0) ?? '-').padStart(7)).join('');
  console.log(`${label.padEnd(34)}${[until(followed), until(frames), gaps].map(spread).join('')}${sides}`);
}

const every = (ms: number) => (last: number) => sleep(Math.max(0, last + ms - performance.now()));
/** Lands at any point of a batch of samples. */
const afterRest = (): Promise<void> => untilRefining().then(() => sleep(50 * Math.random()));

async function timeEdit(label: string, path: string[], fields: (wave: number) => object): Promise<void> {
  for (const [manner, wait] of [
    ['dragged', every(POINTER_MS)],
    ['from rest', afterRest],
  ] as const) {
    const gesture = beginGesture(label);
    const edit = (at: number): void =>
      gesture.update(() => setItemFields(label, [{ path, fields: fields(Math.sin(3 * at + 1)) }]));
    await time(`${label}, ${manner}`, edit, wait);
    gesture.end();
  }
}

async function timeModel(model: string): Promise<void> {
  await open({ version: 1, objects: { model: { model } } }, 'model');
  const point = (given: string | undefined, own: readonly number[]) =>
    (given?.split(',').map(Number) ?? own) as [number, number, number];
  const own = useStore.getState().ownCamera as Camera;
  const [eye, target] = [point(values.eye, own.eye), point(values.target, own.target)];
  const reach = Math.hypot(...eye.map((part, axis) => part - target[axis])) / 10;
  await open(
    {
      version: 1,
      cameras: { main: { eye, target, fov: 60 } },
      lights: { sun: { type: 'directional', direction: [0.1, -1, 0.15], intensity: 8 } },
      materials: { prop: { roughness: 0.5 } },
      objects: {
        model: { model },
        prop: { shape: { type: 'sphere', radius: reach }, position: target, material: 'prop' },
      },
    },
    'prop',
  );
  const camera = useStore.getState().ownCamera as Camera;
  await time('Orbit', (at) => changeView({ camera: orbit(camera, SWING * Math.sin(3 * at), 0) }), every(EAGER_MS));
  changeView({ camera: undefined });
  await timeEdit('Move a prop', ['objects', 'prop'], (wave) => ({
    position: target.with(1, target[1] + reach * wave),
  }));
  await timeEdit('Material', ['materials', 'prop'], (wave) => ({ roughness: 0.5 + 0.3 * wave }));
  await timeEdit('Light', ['lights', 'sun'], (wave) => ({ direction: [0.3 * wave, -1, 0.15] }));
  await timeEdit('Move the model', ['objects', 'model'], (wave) => ({ position: [0, 0.1 * reach * wave, 0] }));
}

/** Each is an object of the document, as duplicates are. */
async function timeInstances(count: number): Promise<void> {
  const side = Math.ceil(Math.sqrt(count));
  const objects = Array.from({ length: count }, (_, i) => [
    `knot ${i}`,
    { shape: 'knot', position: [2 * (i % side), 0, -2 * Math.floor(i / side)] },
  ]);
  await open(
    { version: 1, cameras: { main: { eye: [-4, 5, 6], target: [4, 0, -4] } }, objects: Object.fromEntries(objects) },
    'knot 0',
  );
  await timeEdit(`Move 1 of ${count}`, ['objects', 'knot 0'], (wave) => ({ position: [2 * wave, 1, 0] }));
}

console.log(`${adapter}, ${width}x${height}. Milliseconds as median and 95th percentile; sides as median and 5th.`);
console.log(
  ''.padEnd(34) + ['to the GPU', 'to its frame', 'frame gap', '% of side'].map((title) => title.padStart(14)).join(''),
);
for (const model of positionals) await timeModel(resolve(model));
if (Number(values.instances) > 0) await timeInstances(Number(values.instances));
session.stop();
process.exit();
