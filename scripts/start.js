import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { installChromium, installPackages, root, run } from './setup.js';

installPackages();
// On Linux, Chromium is both the stand-in for Electron and the source of a software driver.
if (process.platform === 'linux') await installChromium();
console.log('Building…');
run('npm run --silent build');

// npm runs scripts in the package's folder, but a path in the arguments is relative to where the user stood.
process.chdir(process.env.INIT_CWD ?? root);
process.argv[1] = join(root, 'out/cli/index.js');
await import(pathToFileURL(process.argv[1]).href);
