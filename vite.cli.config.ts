import { defineConfig } from 'vite';
import { basisPlugin } from './scripts/basis-plugin.ts';
import { denoiserWeights } from './scripts/denoiser-weights.js';
import { exrPlugin } from './scripts/exr-plugin.ts';
import { licenses } from './scripts/licenses.ts';

/** The command line: self-contained but for `webgpu`, which holds Dawn's binaries. */
export default defineConfig({
  publicDir: false,
  plugins: [basisPlugin(), exrPlugin(), denoiserWeights(), licenses().plugin],
  ssr: { noExternal: true, external: ['webgpu'] },
  // Draco's loader is CommonJS.
  define: { __dirname: 'import.meta.dirname', __filename: 'import.meta.filename' },
  build: {
    ssr: true,
    ssrEmitAssets: true,
    target: 'node20',
    outDir: 'out/cli',
    rolldownOptions: {
      input: {
        index: 'main/cli/index.ts',
        'build-worker': 'main/cli/support/build-worker.ts',
        'decode-worker': 'main/cli/support/decode-worker.ts',
        'head-start-worker': 'main/cli/support/head-start-worker.ts',
      },
      // Chunks lie beside the entry, so every module is as far from the package's root as its source is.
      output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
    },
  },
});
