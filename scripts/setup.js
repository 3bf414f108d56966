// Runs on a fresh clone, so it imports no package until `installPackages` has run.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));
const cache = join(root, '.cache');

/** The commands are our own constants. They go through a shell because npm is a batch file on Windows. */
function succeeds(command, stdio = 'inherit') {
  return spawnSync(command, { cwd: root, shell: true, stdio }).status === 0;
}

export function run(command) {
  if (succeeds(command)) return;
  console.error(`Failed: ${command}`);
  process.exit(1);
}

function packagesAreCurrent() {
  const lockedPackages = (file) => JSON.parse(readFileSync(join(root, file), 'utf8')).packages;
  if (!existsSync(join(root, 'node_modules/.package-lock.json'))) return false;
  const installed = lockedPackages('node_modules/.package-lock.json');
  return Object.entries(lockedPackages('package-lock.json')).every(
    ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
  );
}

export function installPackages() {
  if (packagesAreCurrent()) return;
  console.log('Installing npm packages…');
  run('npm install --no-save --include=dev --no-audit --no-fund --loglevel=error');
}

/** Finds or installs Chromium and names it in CHROME_PATH. Resolves to false when it cannot be had. */
export async function installChromium() {
  const { getChromePath } = await import('chrome-launcher');
  const isInstalled = () => {
    try {
      process.env.CHROME_PATH = getChromePath();
      return true;
    } catch {
      return false;
    }
  };
  if (isInstalled()) return true;

  // Debian only: Ubuntu's package is a stub for a snap.
  if (process.getuid?.() === 0 && succeeds('grep -qx ID=debian /etc/os-release', 'ignore')) {
    console.log('Installing Chromium with apt…');
    succeeds('apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq chromium libvulkan1');
    if (isInstalled()) return true;
  }

  process.env.PLAYWRIGHT_BROWSERS_PATH = join(cache, 'playwright');
  const { chromium } = await import('playwright');
  if (!existsSync(chromium.executablePath())) {
    console.log('Downloading Chromium into .cache…');
    const withLibraries = process.getuid?.() === 0 ? '--with-deps' : '';
    if (!succeeds(`npx playwright install --no-shell ${withLibraries} chromium`)) return false;
  }
  process.env.CHROME_PATH = chromium.executablePath();
  return true;
}

/** Prefers Mesa's lavapipe, which is several times faster than the SwiftShader that comes with Chromium. */
export function installSoftwareDriver() {
  if (process.platform !== 'linux' || process.env.VK_ICD_FILENAMES) return;
  const manifests = join(cache, 'lavapipe/share/vulkan/icd.d');
  if (!existsSync(manifests) && succeeds('micromamba --version', 'ignore')) {
    console.log('Installing the lavapipe software driver into .cache…');
    succeeds('micromamba create --yes --quiet --prefix ./.cache/lavapipe --channel conda-forge mesa-lavapipe');
  }
  if (existsSync(manifests)) process.env.VK_ICD_FILENAMES = join(manifests, readdirSync(manifests)[0]);
}
