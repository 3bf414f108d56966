import { afterEach, expect, test, vi } from 'vitest';
import { InputError } from '../errors.ts';
import { DecodePool, serveDecoders } from './decode-pool.ts';
import { localDecoders } from './decoders.ts';
import { encodePfm } from './encode-image.ts';

afterEach(() => vi.useRealTimers());

/** Real message channels, served on this thread. */
function poolOf(cores) {
  const threads = [];
  const pool = new DecodePool(() => {
    const { port1, port2 } = new MessageChannel();
    const thread = { endpoint: port1, stop: vi.fn(() => port1.close()) };
    thread.crashed = new Promise((_, reject) => Object.assign(thread, { crash: reject }));
    serveDecoders(port2);
    threads.push(thread);
    return thread;
  }, cores);
  return { pool, threads };
}

const request = (side) => ({
  name: 'sky',
  bytes: encodePfm({ width: side, height: side, pixels: new Float32Array(side * side * 4).fill(2) }),
});

test('small work starts no thread, and large work one for each core, with the same result', async () => {
  const { pool, threads } = poolOf(3);
  expect(await pool.linearImage(request(2))).toEqual(await localDecoders.linearImage(request(2)));
  expect(threads).toHaveLength(0);

  const shared = request(200);
  const images = await Promise.all(Array.from({ length: 5 }, () => pool.linearImage(shared)));
  expect(images.map(({ pixels }) => pixels.at(-2))).toEqual([2, 2, 2, 2, 2]);
  expect(threads).toHaveLength(3);
  await expect(pool.linearImage({ ...shared, bytes: shared.bytes.subarray(0, 99) })).rejects.toThrow(InputError);

  pool.close();
  await expect(pool.linearImage(shared)).rejects.toThrow('loading has stopped');
  expect(threads.map(({ stop }) => stop.mock.calls.length)).toEqual([1, 1, 1]);
});

test('a crashed thread is replaced, and an idle one is stopped', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const { pool, threads } = poolOf(1);
  const lost = pool.linearImage(request(200));
  vi.advanceTimersByTime(1);
  threads[0].crash(new Error('out of memory'));
  await expect(lost).rejects.toThrow('out of memory');

  const next = pool.linearImage(request(200));
  vi.advanceTimersByTime(60_000);
  expect((await next).width).toBe(200);
  expect(threads[1].stop).not.toHaveBeenCalled();
  vi.advanceTimersByTime(60_000);
  expect(threads[1].stop).toHaveBeenCalled();
});
