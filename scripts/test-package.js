// Installs Rayscope as a stranger would, from a tarball and from a git address (the last commit), and uses it.
import assert from 'node:assert/strict';
import { execFileSync, execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { installChromium, installPackages, installSoftwareDriver, root } from './setup.js';

installPackages();
await installChromium();
installSoftwareDriver();
const scratch = mkdtempSync(join(tmpdir(), 'rayscope package '));
process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));
const env = { ...process.env, RAYSCOPE_HOME: join(scratch, 'home'), DISPLAY: '', WAYLAND_DISPLAY: '' };
const npm = (words, cwd) => execSync(`npm ${words}`, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

function checkContents(installed) {
  const files = readdirSync(installed, { recursive: true }).map((file) => file.replaceAll('\\', '/'));
  const strays = files.filter((file) => /\.test\.|^out\/bench|^(engine|main|e2e)\//.test(file));
  assert.deepEqual(strays, []);
  assert(JSON.parse(readFileSync(join(installed, 'scenes/scene.schema.json'), 'utf8')).properties.version);
  const credited = { cli: ['commander', 'wesl'], main: ['zod'], renderer: ['react', 'wesl', 'oidn-web'] };
  for (const [folder, names] of Object.entries(credited)) {
    const text = readFileSync(join(installed, 'out', folder, 'THIRD-PARTY-LICENSES.txt'), 'utf8');
    for (const name of names) assert.match(text, new RegExp(`^${name} \\d`, 'm'));
  }
}

/** Starts a command that serves, and checks that the page, its scripts and the first scene come. */
async function checkServing(cli, words, cwd) {
  const server = spawn(process.execPath, [cli, ...words], { cwd, env });
  let stderr = '';
  server.stderr.on('data', (text) => {
    stderr += text;
  });
  try {
    const [address] = await once(createInterface(server.stdout), 'line', { signal: AbortSignal.timeout(60_000) });
    const script = /src="(.*?)"/.exec(await (await fetch(address)).text())[1];
    assert((await fetch(new URL(script, address))).ok);
    const headers = { 'Content-Type': 'application/json' };
    const ask = (method, ...args) =>
      fetch(`${address}host/${method}`, { method: 'POST', headers, body: JSON.stringify(args) });
    const { value: first } = await (await ask('firstFile')).json();
    assert.equal(JSON.parse(await (await ask('read', first)).text()).version, 1);
    return stderr;
  } finally {
    server.kill();
  }
}

async function tryOut(name, source) {
  const cwd = join(scratch, name);
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'package.json'), '{ "private": true }');
  npm(`install --no-audit --no-fund --loglevel=error "${source}"`, cwd);
  const installed = join(cwd, 'node_modules/rayscope');
  const cli = join(installed, 'out/cli/index.js');
  checkContents(installed);
  assert.match(npm('exec --no -- rayscope --version', cwd), /^\d+\.\d+/);

  const examples = readdirSync(join(installed, 'scenes')).filter((file) => file.endsWith('.scene.json'));
  for (const example of examples) {
    const picture = join(cwd, `${example}.png`);
    const words = ['render', join(installed, 'scenes', example), '--size', '32x18', '--spp', '1', '-o', picture];
    execFileSync(process.execPath, [cli, ...words], { cwd, env, stdio: 'pipe' });
    assert(existsSync(picture));
  }
  await checkServing(cli, ['serve', '--no-open'], cwd);
  // Only Linux can be without a display. Elsewhere this would open a window.
  if (process.platform === 'linux')
    assert.match(await checkServing(cli, [], cwd), /desktop app cannot start: .+Serving/);
  console.log(`From the ${name}: ${examples.length} examples render, and the app is served.`);
}

const tarball = npm(`pack --silent --pack-destination "${scratch}"`, root).trim().split('\n').at(-1);
await tryOut('tarball', join(scratch, tarball));
const commit = execSync('git rev-parse HEAD', { cwd: root, encoding: 'utf8' }).trim();
await tryOut('git address', `git+${pathToFileURL(root).href}#${commit}`);
