import { expect, test } from 'vitest';
import { InputError } from '../errors.ts';
import { setField, valueAt } from './document/edit.ts';
import { checkDocument, parseDocument } from './document/read.ts';
import { writeDocument } from './document/write.ts';
import { SceneEvaluator } from './evaluate.ts';
import { riggedModel } from './testing/rigged.ts';
import { sceneOf, seededRandom } from './testing/scenes.ts';

const ROUNDS = Number(process.env.RAYSCOPE_FUZZ) || 600;

const SECTIONS = {
  render: { size: [4, 4], region: [0, 0, 2, 2], exposure: 1, toneCurve: 'agx', frameRate: 24 },
  cameras: {
    main: {
      eye: [1, 2, 3],
      up: [0, 1, 0],
      fStop: 2,
      animation: {
        orbit: 10,
        keyframes: [
          { time: 0, fov: 20, focusDistance: 1 },
          { time: 1, eye: [0, 4, 0] },
        ],
      },
    },
  },
  environment: { image: 'sky', intensity: 2, rotation: 10, background: [1, 1, 1] },
  lights: {
    panel: {
      type: 'rectangle',
      position: [0, 1, 0],
      direction: [0, -1, 0],
      up: [1, 0, 0],
      size: [1, 2],
      hidden: false,
    },
    bulb: { type: 'sphere', position: [0, 1, 0], radius: 1, locked: true },
  },
  materials: {
    red: {
      roughnessTexture: { file: 'map', uvSet: 1, offset: [0, 1], rotation: 1, scale: [2, 2] },
      normalTexture: false,
    },
    film: {
      iridescenceThickness: [1, 2],
      sheenColor: [1, 1, 1],
      thinWalled: true,
      attenuationDistance: 1,
      alphaMode: 'mask',
    },
  },
  objects: {
    stage: { shape: 'box', material: 'film', hidden: false, visibility: { camera: false }, position: [1, 0, 0] },
    dancer: {
      model: 'm',
      parent: 'stage',
      scale: 2,
      materials: { Skin: { roughness: 1, metallicTexture: 'map' } },
      nodes: { knee: { position: [1, 1, 0], hidden: false, material: 'red' }, leg: { visibility: { shadow: false } } },
    },
    twin: { model: 'm', materials: { Skin: { roughness: 0, metallicTexture: 'map' } }, materialVariant: 'none' },
    shoe: { model: 'm', node: 'knee', rotation: [0, 0, 0], locked: true, animation: { spin: [1, 0, 0] } },
  },
  paramAnimation: {
    size: {
      whole: true,
      keyframes: [
        { time: 0, value: [1, { a: 1 }] },
        { time: 1, value: [2, { a: 3 }] },
      ],
    },
  },
  bookmarks: { top: { eye: [0, 9, 0] } },
};
const VARIANTS = { one: { objects: { stage: { scale: 2 } }, lights: { bulb: { radius: 2 } } } };

const NUMBERS = [0, 1, 0.5, -1, 1e-300, 3e38, 1e300];
const JUNK = [null, undefined, '', 'red', 'stage', 'knee', '__proto__', true, false, [], {}, [0, 0, 0], { a: null }];

// Zero's sign makes no difference to a picture.
expect.addEqualityTesters([(a, b) => (a === 0 && b === 0) || undefined]);

const refusalOf = (check) => {
  try {
    check();
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
};

const factsOf = ({ outline, ...evaluation }) => ({
  ...evaluation,
  items: outline.rows().map(({ key }) => outline.item(key)),
});

test('after any edit, checking and evaluating what changed agrees with starting afresh', { timeout: 0 }, () => {
  const random = seededRandom(ROUNDS);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const models = { m: riggedModel() };
  const starts = [SECTIONS, { ...SECTIONS, variants: VARIANTS }].map((sections) => sceneOf(sections, models));
  const image = (pixels) => ({ width: 1, height: 1, pixels });
  const images = new Map([['map', image(new Uint8Array(4))]]);
  const assets = { ...starts[0].assets, images, environments: new Map([['sky', image(new Float32Array(4))]]) };
  const evaluator = new SceneEvaluator();
  let [open, accepted] = [starts[0], 0];
  for (let round = 0; round < ROUNDS; round++) {
    if (round % 12 === 0) open = { ...pick(starts), assets };
    const path = [random() < 0.5 && open.document.objects ? 'objects' : pick(Object.keys(open.document))];
    const partsAt = () =>
      Object.keys(typeof valueAt(open.document, path) === 'object' ? (valueAt(open.document, path) ?? {}) : {});
    while (partsAt().length && random() < 0.9) path.push(pick(partsAt()));
    const old = valueAt(open.document, path);
    const value = random() < 0.3 ? pick(JUNK) : typeof old === 'boolean' ? !old : pick(NUMBERS);
    const { document } = setField(open.document, path, value);
    const story = `round ${round}: ${path.join('.')} = ${JSON.stringify(value)}`;

    const refusal = refusalOf(() => checkDocument(document));
    expect(
      refusalOf(() => checkDocument(document, open.document)),
      story,
    ).toBe(refusal);
    expect(refusal ?? '', story).not.toMatch(/Invalid|Too (small|big)|undefined/);
    if (refusal) continue;
    expect(parseDocument(writeDocument(document), 'saved'), story).toEqual(document);
    const [next, view] = [
      { ...open, document },
      { time: pick([0, 0.5, 0.5, 0.5, 3]), clay: random() < 0.05 },
    ];
    if (refusalOf(() => new SceneEvaluator().evaluate(next, view))) continue;
    const kept = evaluator.evaluate(next, view);
    expect(factsOf(kept), story).toEqual(factsOf(new SceneEvaluator().evaluate(next, view)));
    const { camera, lights } = kept.scene;
    expect(JSON.stringify([camera, lights]), story).not.toContain('null');
    [open, accepted] = [next, accepted + 1];
  }
  expect(accepted).toBeGreaterThan(ROUNDS / 4);
});
