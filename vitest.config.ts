import { defineConfig } from 'vitest/config';
import { basisPlugin } from './scripts/basis-plugin.ts';
import { denoiserWeights } from './scripts/denoiser-weights.js';
import { exrPlugin } from './scripts/exr-plugin.ts';

export default defineConfig({
  plugins: [basisPlugin(), exrPlugin(), denoiserWeights()],
  test: {
    include: ['{engine,main,preload,renderer,shaders,scenes,bench}/**/*.test.ts'],
    // Or exrPlugin would not see it.
    server: { deps: { inline: [/EXRLoader/] } },
    // A software adapter compiles kernels on the CPU.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
