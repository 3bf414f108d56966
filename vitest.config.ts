import { defineConfig } from 'vitest/config';
import { basisPlugin } from './scripts/basis-plugin.ts';

export default defineConfig({
  plugins: [basisPlugin()],
  test: {
    include: ['{engine,main,preload,renderer,shaders,scenes,bench}/**/*.test.ts'],
    // A software adapter compiles kernels on the CPU.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
