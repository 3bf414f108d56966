// Renders scenes/pictures, for the gallery and docs/examples, with the built command line. Arguments go to `render`,
// as in `--adapter NAME` or `--spp 16`.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const scenes = join(root, 'scenes');
const SUFFIX = '.scene.json';

/** The variants that a page shows besides the default. */
const EXTRA_VARIANTS = {
  'any-hit': ['accumulative'],
  'instance-culling': ['combined'],
  lab: ['solution'],
  whitted: ['shadows', 'reflections', 'refractions', 'path-traced'],
};

function render(name, variant) {
  const picture = join(scenes, 'pictures', variant ? `${name}.${variant}.png` : `${name}.png`);
  const options = ['--size', '640x360', ...(variant ? ['--variant', variant] : []), ...process.argv.slice(2)];
  const command = [join(root, 'out/cli/index.js'), 'render', join(scenes, name + SUFFIX), '-o', picture, ...options];
  execFileSync(process.execPath, command, { stdio: 'inherit' });
}

mkdirSync(join(scenes, 'pictures'), { recursive: true });
for (const file of readdirSync(scenes).filter((each) => each.endsWith(SUFFIX))) {
  const name = file.slice(0, -SUFFIX.length);
  for (const variant of [undefined, ...(EXTRA_VARIANTS[name] ?? [])]) render(name, variant);
}
