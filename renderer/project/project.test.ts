import { beforeEach, expect, test, vi } from 'vitest';
import { variantNames } from '../../engine/scene/document/variants.ts';
import { useStore } from '../app/store.ts';
import { deleteVariant, forkVariant, renameVariant } from '../variants/actions.ts';
import { setInVariant } from './document.ts';
import { forgetHistory, redo, transact, undo } from './history.ts';
import { addSource, filesOfVariant, setSource, sourceText, variantsUsing } from './sources.ts';
import { hasUnsavedWork } from './unsaved.ts';

vi.hoisted(() => vi.stubGlobal('window', { localStorage: { getItem: () => null } }));

const PATH_TRACER = 'rayscope:pipelines/path_tracer.wgsl';
const project = () => useStore.getState().project;

function open(sections, sources = {}, neighbours = []) {
  const saved = { document: { version: 1, ...sections }, sources };
  forgetHistory();
  useStore.setState({
    file: { serial: 1, path: '/shots/a/a.scene.json' },
    project: saved,
    saved,
    neighbours,
    view: { time: 0 },
  });
}

beforeEach(() =>
  open(
    { pipeline: { files: ['main.wgsl'] } },
    { 'main.wgsl': 'import super::super::lib::sky::BLUE;', '../lib/sky.wgsl': 'const BLUE = 1;' },
  ),
);

test('one history holds text and document, joins a run of typing, and knows when it is back at what was saved', () => {
  const start = project();
  for (const text of ['a', 'ab']) transact('Type', () => setSource('main.wgsl', text), { merge: 'typing' });
  setInVariant(['params', 'x'], 1);
  undo();
  expect(project()).toMatchObject({ document: start.document, sources: { 'main.wgsl': 'ab' } });
  expect(hasUnsavedWork(useStore.getState())).toBe(true);
  undo();
  expect(hasUnsavedWork(useStore.getState())).toBe(false);
  redo();
  redo();
  expect(project().document.params).toEqual({ x: 1 });
});

test('a transaction that throws changes nothing', () => {
  const start = project();
  const failing = () => [setInVariant(['params', 'x'], 1), setSource('rayscope:library/random.wgsl', '')];
  expect(() => transact('Both', failing)).toThrow('cannot be edited');
  expect(project()).toBe(start);
});

test('a fork has its own copies, imports included, under a name that is free on disk', () => {
  useStore.setState({ neighbours: ['B_1'] });
  forkVariant('b/1');
  expect(variantNames(project().document)).toEqual(['A', 'b/1']);
  expect(filesOfVariant(project(), 'b/1')).toEqual(['b_1-2/a/main.wgsl', 'b_1-2/lib/sky.wgsl']);
  setSource('b_1-2/lib/sky.wgsl', 'const BLUE = 2;');
  expect(addSource('more', '')).toBe('b_1-2/a/more.wgsl');
  expect(filesOfVariant(project(), 'A').map((file) => sourceText(file))).toEqual(
    Object.values(useStore.getState().saved.sources),
  );
  expect(variantsUsing(project(), '../lib/sky.wgsl')).toEqual(['A']);

  renameVariant('fast');
  deleteVariant();
  expect(project()).toMatchObject({ sources: useStore.getState().saved.sources, document: { variants: { A: {} } } });
  expect(deleteVariant).toThrow('at least one');
  undo();
  expect(useStore.getState().view.variant).toBe('fast');
  expect(sourceText('b_1-2/lib/sky.wgsl')).toBe('const BLUE = 2;');
});

test('editing a shipped stage copies it for this variant alone, and leads its importers to the copy', () => {
  const mine = 'import rayscope::pipelines::path_tracer::surfaceHit;';
  open({ pipeline: { files: [PATH_TRACER, 'mine.wgsl'] }, variants: { one: {}, two: {} } }, { 'mine.wgsl': mine });
  expect(setSource(PATH_TRACER, '// Mine.')).toBe('one/path_tracer.wgsl');
  expect(filesOfVariant(project(), 'one')).toEqual(['one/path_tracer.wgsl', 'one/mine.wgsl']);
  expect(sourceText('one/mine.wgsl')).toBe('import super::path_tracer::surfaceHit;');
  expect(filesOfVariant(project(), 'two')).toEqual([PATH_TRACER, 'mine.wgsl']);
  expect(sourceText('mine.wgsl')).toBe(mine);
});
