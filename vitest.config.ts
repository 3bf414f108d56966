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
    // Tests compile many kernels and run each only briefly, so lavapipe is sooner done without LLVM's optimiser.
    env: { GALLIVM_PERF: 'nopt' },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
