import { defineConfig } from 'vitest/config';
import { basisPlugin } from './scripts/basis-plugin.ts';
import { denoiserWeights } from './scripts/denoiser-weights.js';

export default defineConfig({
  plugins: [basisPlugin(), denoiserWeights()],
  test: {
    include: ['{engine,main,preload,renderer,shaders,scenes,bench}/**/*.test.ts'],
    // A software adapter compiles kernels on the CPU.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
