import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { temporaryFolder } from '../services/home.ts';
import { testHost } from '../services/testing/host.ts';
import { startServer } from './server.ts';

const root = temporaryFolder('rayscope-server-test-');
mkdirSync(join(root, 'out/renderer'), { recursive: true });
writeFileSync(join(root, 'out/renderer/index.html'), 'page');
writeFileSync(join(root, 'out/secret.js'), 'secret');

const { address, newTicket, server } = await startServer(testHost({ root }), root, 0);
const { port, pathname: base } = new URL(address);
afterAll(() => server.close());

/** Unlike fetch, this sends the path and the Host header as they are given. */
async function status(path, headers = {}, method = 'GET') {
  const [response] = await once(request({ host: '127.0.0.1', port, path, headers, method }).end(), 'response');
  return response.resume().statusCode;
}

test('it listens on loopback and serves the page under its policy', async () => {
  expect(server.address().address).toBe('127.0.0.1');
  const response = await fetch(address);
  expect(await response.text()).toBe('page');
  expect(response.headers.get('Content-Security-Policy')).toContain("default-src 'none'");
});

test('a missing or wrong token, a foreign Host and a foreign Origin are refused', async () => {
  expect(await status(`${base}host/firstFile`, {}, 'POST')).toBe(200);
  expect(await status('/')).toBe(403);
  expect(await status('/host/firstFile', {}, 'POST')).toBe(403);
  expect(await status(base.replace(/\w/, 'x'))).toBe(403);
  expect(await status(base, { host: `rebound.invalid:${port}` })).toBe(403);
  for (const origin of ['http://other.invalid', 'http://127.0.0.1:1', 'null']) {
    expect(await status(`${base}host/firstFile`, { origin }, 'POST')).toBe(403);
  }
});

test('nothing but the built page is served', async () => {
  expect(await status(`${base}..%2Fsecret.js`)).toBe(404);
  expect(await status(`${base}assets/..%2F..%2Fsecret.js`)).toBe(404);
  expect(await status(`${base}host/read?args=%7B`, {}, 'POST')).toBe(400);
});

test('the ticket leads to the address once', async () => {
  const ticket = newTicket();
  expect((await fetch(ticket)).url).toBe(address);
  expect((await fetch(ticket)).status).toBe(403);
});

test('a port in use is named', async () => {
  await expect(startServer({}, root, Number(port))).rejects.toThrow(`port ${port}: it is in use`);
});
