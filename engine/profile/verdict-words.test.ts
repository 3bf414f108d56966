import { expect, test } from 'vitest';
import { reasonsFor } from './verdict-words.ts';

const call = (payload, packedBytes) => ({ payload, packedBytes, discarded: [] });

test('payloads are a reason where their sizes differ, and are named', () => {
  const shared = { name: 'shared', audit: [call('Payload', 20), call('Payload', 20)] };
  const split = { name: 'split', audit: [call('Payload', 20), call('Shadow', 4)] };
  expect(reasonsFor(shared, split, 'staged')[0]).toContain(
    'shared passes Payload (20 bytes) in 2 calls; split passes Payload (20 bytes) and Shadow (4 bytes).',
  );
  expect(reasonsFor(shared, shared, 'staged')).toEqual([]);
});
