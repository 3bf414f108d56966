import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { basisPlugin } from './scripts/basis-plugin.ts';
import { denoiserWeights } from './scripts/denoiser-weights.js';
import { exrPlugin } from './scripts/exr-plugin.ts';
import { licenses } from './scripts/licenses.ts';

const pageLicenses = licenses();

export default defineConfig({
  main: {
    plugins: [licenses().plugin],
    build: { rolldownOptions: { input: { index: 'main/electron/index.ts' }, output: { format: 'cjs' } } },
  },
  preload: {
    // A sandboxed preload must be one CommonJS file.
    build: { rolldownOptions: { input: { index: 'preload/index.ts' }, output: { format: 'cjs' } } },
  },
  renderer: {
    root: 'renderer',
    // The window's icon, which the installers use too.
    publicDir: '../resources',
    plugins: [react(), pageLicenses.plugin],
    // The Draco decoder names Node's modules, and uses them only in Node.
    worker: {
      format: 'es',
      plugins: () => [basisPlugin(), exrPlugin(), denoiserWeights(), pageLicenses.inWorker()],
      rolldownOptions: { external: [/^node:/, 'fs', 'path'] },
    },
    build: {
      minify: true,
      // The content security policy refuses fonts and WASM as data URLs.
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 2500,
      rolldownOptions: { input: 'renderer/index.html' },
    },
  },
});
