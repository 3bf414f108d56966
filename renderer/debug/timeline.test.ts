import { expect, test } from 'vitest';
import { historyOf, isColor, partsOf, wholeValue } from './fields.ts';
import { stepFrom, stopOf, timelineOf, visibleEvents } from './timeline.ts';

const F32 = { name: 'f32' };
const VEC3 = { name: 'vec3f', element: F32 };
const LAYER = { name: 'Layer', fields: [{ name: 'tint', type: VEC3 }] };
const PAYLOAD = {
  name: 'Payload',
  fields: [
    { name: 'n', type: F32 },
    { name: 'layers', type: { name: 'array<Layer, 2>', element: LAYER } },
  ],
};

const passing = (before, after) => ({ payloadType: PAYLOAD, payloadBefore: { n: before }, payloadAfter: { n: after } });
const timeline = timelineOf([
  { kind: 'ray-generation', parent: null, payloadBefore: null },
  { kind: 'trace', parent: 0, ray: {}, ...passing(1, 3) },
  { kind: 'candidate', parent: 1 },
  { kind: 'any-hit', parent: 2, ...passing(1, 1) },
  { kind: 'closest-hit', parent: 1, ...passing(1, 3) },
  { kind: 'query', parent: 4, ray: {} },
  { kind: 'candidate', parent: 5 },
  { kind: 'print', parent: 4 },
  { kind: 'candidate', parent: 5 },
  { kind: 'trace', parent: 0, ray: {}, ...passing(Number.NaN, Number.NaN) },
  { kind: 'miss', parent: 9, ...passing(Number.NaN, Number.NaN) },
]);

/** "4" is the entry to event 4, and "/4" the exit from it. */
const spell = (step) => step && `${step.phase === 'leave' ? '/' : ''}${step.event}`;
const read = (text) => ({ event: Number(text.replace('/', '')), phase: text[0] === '/' ? 'leave' : 'enter' });

test('stops are in the order of time, and rows in that of the tree', () => {
  expect(timeline.stops.map(spell).join(' ')).toBe('0 1 2 3 /3 4 5 6 7 8 /4 /1 9 10 /10 /9 /0');
  expect(timeline.stops.map((stop) => stopOf(timeline, stop))).toEqual([...timeline.stops.keys()]);
  expect(visibleEvents(timeline, new Set([2]))).toEqual([0, 1, 2, 4, 5, 6, 8, 7, 9, 10]);
});

test.each([
  ['into', '/3', '4', '3'],
  ['into', '0', '1', undefined],
  ['into', '/0', undefined, '/9'],
  ['over', '1', '9', '0'],
  ['over', '4', '/1', '2'],
  ['over', '/4', '/1', '4'],
  ['over', '0', '/0', undefined],
  ['out', '3', '/1', '2'],
  ['out', '8', '/4', '5'],
  ['out', '0', undefined, undefined],
])('stepping %s from %s reaches %s, and backwards %s', (stride, from, ...reached) => {
  expect([false, true].map((isBackwards) => spell(stepFrom(timeline, read(from), stride, isBackwards)))).toEqual(
    reached,
  );
});

test("a field's history has what is sent and what changes it, and NaN left as it was is no change", () => {
  const [field] = partsOf(wholeValue('payload', PAYLOAD), {});
  const history = historyOf(timeline, { payload: 'Payload', field });
  expect(history.map((moment) => `${spell(moment)}=${moment.value}`)).toEqual(['1=1', '/4=3', '9=NaN']);
});

test('nested parts have full paths, and directions get no swatch', () => {
  const [, layers] = partsOf(wholeValue('payload', PAYLOAD), {});
  const [tint] = partsOf(partsOf(layers, [{}, {}])[1], {});
  expect(tint).toMatchObject({ path: 'layers[1].tint', keys: ['layers', 1, 'tint'] });
  expect(isColor(tint, [1, 0, 0])).toBe(true);
  expect(isColor(tint, [1, -1, 0])).toBe(false);
  expect(isColor(wholeValue('hit.normal', VEC3), [1, 0, 0])).toBe(false);
});
