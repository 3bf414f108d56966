import { expect, test } from 'vitest';
import { joined, sliced } from './slices.ts';

test('long lists arrive whole and in order, in short messages', () => {
  const names = ['__proto__', ...Array.from({ length: 7000 }, (_, i) => `box ${7000 - i}`)];
  const document = {
    version: 1,
    objects: Object.fromEntries(names.map((name) => [name, { shape: 'box' }])),
    title: 'Boxes',
  };
  const reports = [
    { objects: names.map((key) => ({ key })), saved: { document, sources: {} } },
    { objects: [] },
    { hasPicture: true },
  ];
  const [received, lengths] = [[], []];
  const receive = joined((update) => received.push(update));
  const send = sliced((message) => {
    lengths.push(JSON.stringify(message).length);
    receive(structuredClone(message));
  });
  reports.forEach(send);
  expect(JSON.stringify(received)).toBe(JSON.stringify(reports));
  expect(Math.max(...lengths)).toBeLessThan(JSON.stringify(reports).length / 3);
});
