// npm runs this to install from a git address, but also on each `npx rayscope` in a clone, which must not wait for a build.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './setup.js';

if (!existsSync(join(root, 'out/cli/index.js'))) run('npm run --silent build');
