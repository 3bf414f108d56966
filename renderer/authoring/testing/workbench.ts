import { vi } from 'vitest';
import { InputError } from '../../../engine/errors.ts';
import { encodePng } from '../../../engine/formats/encode-image.ts';
import { GltfBuilder } from '../../../engine/formats/testing/gltf.ts';
import { writeDocument } from '../../../engine/scene/document/write.ts';
import { SceneEvaluator } from '../../../engine/scene/evaluate.ts';
import { followEdit } from '../../../engine/scene/follow-edit.ts';
import { openScene } from '../../../engine/scene/open.ts';
import { useStore } from '../../app/store.ts';
import { forgetHistory } from '../../project/history.ts';
import { Authoring } from '../../worker/authoring.ts';

vi.hoisted(() => vi.stubGlobal('navigator', { hardwareConcurrency: 1 }));

const PATH = '/shots/yard.scene.json';

/** Two plants of one name on a tray, each with a leaf under it. */
const garden = new GltfBuilder().with({
  nodes: [
    { name: 'tray', children: [1, 3], rotation: [0, 0.6, 0, 0.8], scale: [2, 2, 2] },
    { name: 'plant', mesh: 0, children: [2] },
    { name: 'leaf', mesh: 0, translation: [0, 0.5, 0.1] },
    { name: 'plant', mesh: 0, children: [4], translation: [-1, 0, 0.3] },
    { name: 'leaf', mesh: 0, translation: [0.2, 0.5, 0.2] },
  ],
  materials: [{ name: 'green', pbrMetallicRoughness: { baseColorFactor: [0.1, 0.6, 0.1, 1] }, doubleSided: true }],
});
garden.primitive.material = 0;

const FILES = {
  '/shots/garden.glb': garden.glb(),
  '/shots/twig.glb': new GltfBuilder().glb(),
  '/shots/bark.png': await encodePng({
    width: 2,
    height: 1,
    pixels: Uint8Array.of(200, 90, 20, 255, 20, 90, 200, 255),
  }),
};

async function read(path) {
  if (!FILES[path]) throw new InputError(`${path}: no such file`);
  return new Uint8Array(FILES[path]);
}

/** Writes a document as Save does, and opens that file. */
export const reopen = (document) =>
  openScene(PATH, async (path) => (path === PATH ? Buffer.from(writeDocument(document)) : read(path)));

/** The page's store on a scene, with a worker that takes in each edit when it is asked something. */
export async function openWorkbench(sections) {
  let open = await reopen({ version: 1, ...sections });
  const saved = { document: open.document, sources: {} };
  const evaluator = new SceneEvaluator();
  let evaluation = evaluator.evaluate(open);
  forgetHistory();
  useStore.setState({ file: { serial: 1, path: PATH }, project: saved, saved, selection: [], view: { time: 0 } });

  async function evaluate() {
    const { project, view } = useStore.getState();
    open = await followEdit(open, project.document, read);
    evaluation = evaluator.evaluate(open, view);
    return evaluation;
  }
  const worker = new Authoring({
    read,
    loop: { caughtUp: evaluate, exclusive: (job) => job() },
    shown: () => ({ evaluation, follower: { ...useStore.getState(), open, path: PATH } }),
  });
  return { worker, evaluate, first: open.document, document: () => useStore.getState().project.document };
}
