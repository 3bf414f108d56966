import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  // A software adapter traces on every core, but compiles on one.
  workers: 2,
  timeout: 300_000,
  expect: { timeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  projects: [
    { name: 'browser' },
    { name: 'electron', testIgnore: ['desktop-shell.spec.ts', 'launcher.spec.ts', 'host-failures.spec.ts'] },
  ],
});
