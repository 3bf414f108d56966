import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'pathe';
import { expect, onTestFinished, test } from 'vitest';
import { readFile } from '../../main/services/read-file.ts';
import { SceneEvaluator } from '../scene/evaluate.ts';
import { openScene } from '../scene/open.ts';
import { compile } from '../testing/compile.ts';
import { render, tracer } from '../testing/gpu.ts';
import { stageScene } from '../testing/scenes.ts';
import { collectSources } from './sources.ts';

const MAIN = `// Первый луч 🌈
import super::общие::color::{颜色, Params};
@ray_generation fn начало() -> vec4f {
  var цвет = 颜色();
  traceRay(0, 0xff, 0, 0, 0, Ray(vec3f(), 0, vec3f(1), 9), &цвет);
  let 𐐀 = 1.0; let 𐐁 = 2.0;
  writeAov(法线, vec4f(𐐀, 𐐁, 0, 0));
  return vec4f(цвет.红, params.größe, 𐐁 - 𐐀, 1);
}`;
const SKY = `import super::Общие::COLOR::颜色;
@miss fn небо(payload: ptr<function, 颜色>) { payload.红 = 3; }`;
const COLOR = `struct 颜色 { 红: f32 }
struct Params {
  // Größe in Metern
  @default(2) größe: f32,
}`;

/** Saves the files as Notepad does, and opens their scene. */
async function sceneOf(main) {
  const folder = await mkdtemp(join(tmpdir(), 'rayscope '));
  onTestFinished(() => rm(folder, { recursive: true }));
  const pipeline = {
    files: ['Мои шейдеры\\MAIN.wgsl', 'Мои шейдеры/sky.wgsl'],
    miss: ['небо'],
  };
  const files = {
    'a.scene.json': JSON.stringify({ version: 1, pipeline }),
    'Мои шейдеры/main.wgsl': main,
    'Мои шейдеры/sky.wgsl': SKY,
    'Мои шейдеры/Общие/Color.WGSL': COLOR,
  };
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), `\ufeff${text.replaceAll('\n', '\r\n')}`);
  }
  return new SceneEvaluator().evaluate(await openScene(join(folder, 'a.scene.json'), readFile)).scene;
}

test('stages with a BOM, CRLF, names in any script and paths in another case give the same picture', async () => {
  expect(await render(await sceneOf(MAIN))).toEqual([[[3, 2, 1, 1]]]);
  expect([...(await tracer.readAovs()).法线.pixels]).toEqual([1, 2, 0, 0]);
  expect(tracer.params).toMatchObject([{ name: 'größe', description: 'Größe in Metern' }]);
});

test.each([
  ['our compiler', 'нет', 'нет'],
  ['Dawn', 'acosh(0.5)', 'acosh'],
])('in them, a mistake that %s finds is at its line and column', async (_, mistake, start) => {
  const main = MAIN.replace('params.größe', `params.größe + ${mistake}`);
  const column = main.split('\n')[7].indexOf(start) + 1;
  await expect(render(await sceneOf(main))).rejects.toMatchObject({ diagnostics: [{ line: 8, column }] });
});

test("the scene's names never reach the kernel as code", () => {
  const name = '0u; fn injected() {} /* \n';
  const source = '@ray_generation fn main() -> vec4f { return vec4f(f32(RAY_TYPE_0U_FN_INJECTED_)); }';
  const { code } = compile(
    stageScene(source, { hitGroups: { [name]: {} }, hit: [name], pipeline: { rayTypes: [name] } }),
  );
  expect(code).not.toMatch(/injected|\/\*/);
});

test('imports without end are refused', async () => {
  const read = async () => 'import super::deeper::next::value;';
  await expect(collectSources(['main.wgsl'], read)).rejects.toThrow(/may have 1000 files/);
});
