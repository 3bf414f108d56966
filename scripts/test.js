import { installChromium, installPackages, installSoftwareDriver, run } from './setup.js';

if (process.argv.includes('--long')) process.env.RAYSCOPE_LONG = '1';

installPackages();
if (!(await installChromium())) {
  console.error('The tests need Chrome or Chromium. Install one, or set CHROME_PATH to where it is.');
  process.exit(1);
}
installSoftwareDriver();

run('npm run lint');
run('npm run typecheck');
run('npm run build');
run('npx vitest run');
run('npx playwright test');
