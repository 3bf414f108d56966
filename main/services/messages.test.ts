import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test, vi } from 'vitest';
import { seededRandom } from '../../engine/scene/testing/scenes.ts';
import { temporaryFolder } from './home.ts';
import { answer } from './messages.ts';
import { testHost } from './testing/host.ts';

const ROUNDS = Number(process.env.RAYSCOPE_FUZZ) || 1500;
const SECRET = 'the user’s own';

const root = temporaryFolder('rayscope-fuzz-');
const at = (name) => `${root}/user/${name}`;

function write(name, contents) {
  mkdirSync(dirname(at(name)), { recursive: true });
  writeFileSync(at(name), contents);
  return at(name);
}

const PRIVATE = ['diary.txt', '.keys/id', '.keys/token.json', '.keys/wallet.dat', 'shot/.env', 'work/run.sh'];
const LINKS = {
  'shot/link.png': 'diary.txt',
  'shot/link.wgsl': 'work/run.sh',
  'shot/link.json': '.keys/token.json',
  'shot/out': 'work',
  'shot/a-files': '.keys',
};
const OTHERS = [
  'shot/a.scene.json',
  'shot/a.wgsl',
  'shot/new.wgsl',
  'shot/sub/../new.wgsl',
  'shot/../diary.txt',
  'shot/out/run.sh',
  'shot/out/new.wgsl',
  'shot/A.WGSL',
  'shot/diary.txt.png/../../diary.txt',
  'work/new.scene.json',
  'maps/sky.hdr',
  'shot',
  'work',
  `shot/${'n'.repeat(300)}.png`,
];

/** Everything that the page must leave alone: all but the scene's folder and the host's own. */
function outside() {
  const entries = readdirSync(at(''), { recursive: true, withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  const kept = paths.filter((path) => !relative(at(''), path).startsWith('shot') || path.endsWith('.env'));
  return Object.fromEntries(kept.map((path) => [path, readFileSync(path, 'utf8')]));
}

test(`${ROUNDS} random messages about a stranger’s scene get answers, read nothing private and write nothing outside`, {
  timeout: 0,
}, async () => {
  for (const name of PRIVATE) write(name, SECRET);
  for (const name of ['shot/a.wgsl', 'maps/sky.hdr']) write(name, 'an asset');
  for (const [link, target] of Object.entries(LINKS)) symlinkSync(at(target), at(link));
  const paths = [...PRIVATE, ...Object.keys(LINKS), ...OTHERS].map(at);
  const names = JSON.stringify(paths);
  const cancel = async () => undefined;
  const dialogs = { chooseToOpen: cancel, chooseToSave: cancel, chooseFolder: cancel };
  const host = testHost({ root, input: write('shot/a.scene.json', names), dialogs });
  const scene = await host.firstFile();
  await host.read(scene);
  const before = outside();

  const random = seededRandom(8);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const some = (make) => Array.from({ length: Math.floor(random() * 3) }, make);
  const path = () => pick(paths);
  const mostlyScene = () => (random() < 0.8 ? scene : path());
  const name = () => pick(['a.png', '..', '../diary.txt', '.env', 'link.png', 'a\0.png', '', '__proto__', 'x\\y']);
  const ids = [randomUUID(), randomUUID(), '../../user/diary'];
  const odd = () =>
    pick([
      null,
      undefined,
      -1,
      2 ** 53,
      Number.NaN,
      true,
      {},
      [],
      [[]],
      Uint8Array.of(1),
      name(),
      path(),
      `${path()}\0`,
    ]);
  const work = () => ({
    path: mostlyScene(),
    document: names,
    sources: { [path()]: '' },
    edited: { document: true, sources: [name()] },
  });
  const likely = {
    read: () => [path()],
    placeOf: () => [path()],
    watch: () => [some(path)],
    changedSinceRead: () => [some(path)],
    writeScene: () => [mostlyScene(), some(() => ({ path: path(), text: names }))],
    keepAssets: () => [mostlyScene(), some(path), pick(['outside', 'ours'])],
    writeOutput: () => [path(), name(), Uint8Array.of(1)],
    findBeside: () => [mostlyScene(), some(name)],
    autosave: () => [pick(ids), work()],
    readAutosave: () => [pick(ids)],
    discardAutosave: () => [pick(ids)],
    addRecent: () => [mostlyScene()],
    writeSettings: () => [JSON.parse(`{ ${JSON.stringify(name())}: { "polluted": 1 } }`)],
  };
  // `nextChange` waits by design, and this root has no examples.
  const methods = [
    ...Object.keys(host).filter((each) => !['nextChange', 'listExamples'].includes(each)),
    'toString',
    7,
  ];
  const bugs = vi.spyOn(console, 'error').mockImplementation(() => {});
  let answered = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const method = pick(random() < 0.7 ? Object.keys(likely) : methods);
    const args = Object.hasOwn(likely, method) ? likely[method]() : some(odd);
    if (random() < 0.2) args[Math.floor(random() * (args.length + 1))] = odd();
    const reply = await answer(host, method, args);
    const text = reply.value instanceof Uint8Array ? Buffer.from(reply.value).toString() : JSON.stringify(reply);
    expect(text, `${method} ${JSON.stringify(args)}`).not.toContain(SECRET);
    if ('value' in reply) answered++;
  }
  expect(outside()).toEqual(before);
  expect(bugs.mock.calls.flat().filter((logged) => logged instanceof Error)).toEqual([]);
  expect({}.polluted).toBeUndefined();
  expect(answered / ROUNDS).toBeGreaterThan(0.2);
});
