import { mkdirSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { readFile } from './read-file.ts';

const folder = mkdtempSync(join(tmpdir(), 'rayscope-'));
afterAll(() => rmSync(folder, { recursive: true }));

test('letter case and Unicode form are forgiven, in folders too', async () => {
  mkdirSync(join(folder, 'Textures'));
  writeFileSync(join(folder, 'Textures/Caf\u00e9.PNG'), 'a');
  expect([...(await readFile(`${folder}/textures/cafe\u0301.png`))]).toEqual([97]);
});

test.runIf(process.platform === 'linux')('an exact name wins, and an ambiguous one is refused', async () => {
  writeFileSync(join(folder, 'a.bin'), 'a');
  writeFileSync(join(folder, 'A.bin'), 'A');
  expect([...(await readFile(`${folder}/A.bin`))]).toEqual([65]);
  await expect(readFile(`${folder}/a.BIN`)).rejects.toThrow('differ only in letter case');
});

test('what cannot be read is named with its cause', async () => {
  await expect(readFile(`${folder}/no/such.glb`)).rejects.toThrow(`${folder}/no/such.glb: no such file`);
  await expect(readFile(folder)).rejects.toThrow('it is a folder');
});

test.skipIf(process.platform === 'win32')('a file past the limit is refused unread', async () => {
  writeFileSync(join(folder, 'huge.bin'), '');
  truncateSync(join(folder, 'huge.bin'), 2 ** 31);
  await expect(readFile(`${folder}/huge.bin`)).rejects.toThrow('limit of 2 GiB');
});
