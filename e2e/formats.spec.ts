import { expect } from '@playwright/test';
import { KTX2 } from '../engine/formats/testing/ktx2.ts';
import { SQUARE_OBJ } from '../engine/formats/testing/meshes.ts';
import { test } from './testing/app.ts';
import { write } from './testing/scenes.ts';

test('an OBJ and its KTX2 map are decoded on other threads, under the security policy', async ({ launch }) => {
  write('Maps/Glow 光.ktx2', KTX2.uastc);
  write('A.MTL', 'newmtl paint\r\nKd 0 0 0\r\nKs 0 0 0\r\nmap_Ke -s 1 2 -o 0 0.25 -clamp on maps\\glow 光.ktx2');
  // Large enough to be worth a thread.
  const app = await launch({ input: write('square.obj', `${SQUARE_OBJ}#${'-'.repeat(1e6)}`) });
  await app.finish('square.obj');
  const { pixels } = await app.picture();
  const count = (channel) =>
    pixels.filter((value, i) => i % 4 === channel && value > pixels[i - channel + 1] + 80).length;
  expect(Math.min(count(0), count(2))).toBeGreaterThan(100);
});
