// Remakes engine/tracer/albedo-table.json with the built command line. Run it after a change to the microfacet model.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root, run } from './setup.js';

const size = [32, 16, 11];
const [width, height] = [size[0], size[1] * size[2]];
const folder = mkdtempSync(join(tmpdir(), 'albedo-'));
const [scene, picture] = [join(folder, 'table.scene.json'), join(folder, 'table.pfm')];

writeFileSync(join(folder, 'table.wgsl'), readFileSync(join(root, 'scripts/albedo_table.wgsl')));
const document = {
  version: 1,
  // The library leaves out glass unless the scene has some.
  materials: { glass: { transmission: 1 } },
  objects: { pane: { shape: 'plane', material: 'glass' } },
  pipeline: { files: ['table.wgsl'] },
};
writeFileSync(scene, JSON.stringify(document));
const options = ['--size', `${width}x${height}`, '--spp', '16384', '-o', picture];
execFileSync(process.execPath, [join(root, 'out/cli/index.js'), 'render', scene, ...options], { stdio: 'inherit' });

const rgb = new Float32Array(new Uint8Array(readFileSync(picture).subarray(-12 * width * height)).buffer);
rmSync(folder, { recursive: true });
const texels = Array.from({ length: 4 * width * height }, (_, i) => {
  const [channel, x, y] = [i % 4, (i >> 2) % width, Math.floor(i / 4 / width)];
  // A PFM file's rows run upwards.
  return channel === 3 ? 0 : Math.round(1000 * rgb[3 * ((height - 1 - y) * width + x) + channel]);
});
writeFileSync(join(root, 'engine/tracer/albedo-table.json'), JSON.stringify({ size, texels }));
run('npx biome format --write engine/tracer/albedo-table.json');
