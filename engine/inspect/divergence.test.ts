import { expect, test } from 'vitest';
import { firstDivergence } from './divergence.ts';

const RAY = { origin: [0, 0, 0], direction: [0, 0, -1], tMin: 0, tMax: 9 };
const hitOn = (object, t) => ({ object, geometry: 0, primitive: 3, t, triangle: {} });
const stage = (kind, shader, before, after, ...children) => ({
  kind,
  shader,
  payloadType: { name: Object.keys(before ?? {}).join() },
  payloadBefore: before,
  payloadAfter: after,
  children,
});
const trace = (ray, hit, ...children) => ({ kind: 'trace', ray: { ...RAY, ...ray }, outcome: { hit }, children });
const candidate = (object, accepted) => ({ kind: 'candidate', hit: hitOn(object, 1), accepted });

function flatten({ children = [], ...event }, parent = null, events = []) {
  const index = events.push({ ...event, parent }) - 1;
  for (const child of children) flatten(child, index, events);
  return events;
}

const LIT = trace({}, undefined, stage('miss', 'skyMiss', { depth: 0 }, { depth: 1000 }));

/** A camera ray, whose closest hit makes these events and ends with this colour. */
function sample(color, ...events) {
  const shade = stage('closest-hit', 'shade', { color: [0, 0, 0] }, { color }, ...events);
  const root = stage('ray-generation', 'main', null, null, trace({}, hitOn('floor', 2), shade));
  return flatten({ ...root, result: [...color, 1] });
}

const [WHITE, BLACK] = [1, 0].map((level) => [level, level, level]);

test('another miss stage, payload or print is no parting while the outcome is the same', () => {
  const own = trace({}, undefined, stage('miss', 'shadowMiss', { lit: false }, { lit: true }));
  expect(firstDivergence(sample(WHITE, LIT), sample(WHITE, { kind: 'print', values: [] }, own))).toBeUndefined();
});

test('the cause is found, and not the earlier events that it changes as they end', () => {
  const blocked = trace({ tMax: 1 }, hitOn('wall', 0.5));
  expect(firstDivergence(sample(WHITE, LIT, LIT), sample(BLACK, LIT, blocked))).toEqual({
    a: 5,
    b: 5,
    what: "the ray's tMax",
    values: ['9', '1'],
  });
});

test('a candidate that only one accepts comes before what the ray finds', () => {
  const through = trace({}, undefined, candidate('fern', false), candidate('leaf', false));
  const stopped = trace({}, hitOn('leaf', 1), candidate('leaf', true));
  expect(firstDivergence(sample(WHITE, through), sample(BLACK, stopped))).toMatchObject({ a: 5, b: 4 });
  expect(firstDivergence(sample(WHITE, through), sample(BLACK, trace({}, hitOn('leaf', 1))))).toMatchObject({
    a: 3,
    what: 'what the ray finds',
  });
});

test('an event that one lacks is set against its parent', () => {
  expect(firstDivergence(sample(WHITE), sample(WHITE, LIT))).toMatchObject({
    a: 2,
    b: 3,
    values: ['nothing', 'trace'],
  });
});

test('the same rays with another colour part at the stage that works it out, with digits enough to show it', () => {
  expect(firstDivergence(sample(WHITE, LIT), sample([1, 1, 1.00001], LIT))).toEqual({
    a: 2,
    b: 2,
    what: 'color after shade',
    values: ['1,1,1', '1,1,1.00001'],
  });
});
