import { expect, test } from 'vitest';
import { readFile } from '../../main/services/read-file.ts';
import { shippedShaders } from '../../shaders/index.ts';
import { SceneEvaluator } from '../scene/evaluate.ts';
import { openScene } from '../scene/open.ts';
import { compile } from '../testing/compile.ts';
import { device } from '../testing/gpu.ts';
import { dice } from '../testing/random-scenes.ts';
import { pathScene, STAGE_FILE } from '../testing/scenes.ts';
import { ShaderError } from './diagnostic.ts';

const ROUNDS = Number(process.env.RAYSCOPE_FUZZ) || 15;
const ODD_TOKENS = [
  ...'&*-!~.,;:<>[](){}@_=\0"\u00a0\ud83d',
  ...'0 0.0 -1 1e38 4294967295u 1i true /* // :: array ptr vec3 RayQuery params return break continue'.split(' '),
];

/** Most mistakes in syntax are alike, so it mostly swaps a word for another of the file's. */
function mangled(text, random) {
  const tokens = text.replace(/\/\/.*/g, '').match(/\s*(\d[\d.]*\w*|\w+|\S)/g);
  const words = [...tokens.keys()].filter((i) => /\w/.test(tokens[i]));
  const [at, word] = [random.below(tokens.length), random.pick(words)];
  const before = (i) => tokens[i - 1]?.trim();
  const alike = words.filter((i) => before(i) === before(word));
  const lines = tokens.join('').split('\n');
  const line = random.below(lines.length);
  const swap = () => tokens.with(word, ` ${tokens[random.pick(alike)]}`).join('');
  return random.pick([
    swap,
    swap,
    () => tokens.with(word, ` ${random.pick(ODD_TOKENS)}`).join(''),
    () => tokens.toSpliced(at, random.below(3), ` ${random.pick(ODD_TOKENS)} `).join(''),
    () => lines.toSpliced(line, 1).join('\n'),
    () => lines.toSpliced(line + random.below(4), 0, lines[line]).join('\n'),
  ])();
}

async function firstErrorIn(code) {
  device.pushErrorScope('validation');
  const module = device.createShaderModule({ code });
  await device.popErrorScope();
  return (await module.getCompilationInfo()).messages.find(({ type }) => type === 'error');
}

async function sceneOf(name) {
  if (name !== 'path tracer')
    return new SceneEvaluator().evaluate(await openScene(`scenes/${name}.scene.json`, readFile)).scene;
  const scene = pathScene({});
  const sources = { [STAGE_FILE]: shippedShaders.get('rayscope:pipelines/path_tracer.wgsl') };
  return { ...scene, pipeline: { ...scene.pipeline, files: [STAGE_FILE], sources } };
}

test.each(['path tracer', 'spheres', 'callables', 'mirrors', 'ray-queries', 'record-data'])(
  'mangled, the %s stages give a valid kernel or a located error',
  { timeout: 60_000 + 2000 * ROUNDS },
  async (name) => {
    const [scene, random] = [await sceneOf(name), dice(name.length)];
    const { pipeline } = scene;
    for (let round = 0; round < ROUNDS; round++) {
      const file = random.pick(pipeline.files);
      const text = mangled(pipeline.sources[file], random);
      let kernel = {};
      try {
        kernel = compile({ ...scene, pipeline: { ...pipeline, sources: { ...pipeline.sources, [file]: text } } });
      } catch (error) {
        expect(error, `${error.stack}\n${text}`).toBeInstanceOf(ShaderError);
        // A stage that has gone is missed by the scene file.
        if (!/pipeline's files/.test(error.message))
          expect(error.diagnostics[0].line, error.message).toBeGreaterThan(0);
        continue;
      }
      const error = await firstErrorIn(kernel.code);
      if (error)
        expect(kernel.sourceOf(error.offset)?.file.path, `${error.message}\n${text}`).toBeOneOf(
          Object.keys(pipeline.sources),
        );
      else expect((await firstErrorIn(kernel.simplified()))?.message, text).toBeUndefined();
    }
  },
);
