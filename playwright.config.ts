import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  // A software adapter already takes every core.
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  projects: [{ name: 'browser' }, { name: 'electron', testIgnore: ['desktop-shell.spec.ts', 'launcher.spec.ts'] }],
});
