import { defineConfig } from 'vite';
import cli from '../vite.cli.config.ts';

/** Self-contained like the command line, so that it can be taken to a machine with a GPU. */
export default defineConfig({
  ...cli,
  build: {
    ...cli.build,
    outDir: 'out/bench',
    rolldownOptions: {
      ...cli.build?.rolldownOptions,
      input: {
        'build-worker': 'main/cli/support/build-worker.ts',
        'decode-worker': 'main/cli/support/decode-worker.ts',
        index: 'bench/wide/index.ts',
        denoise: 'bench/denoise.ts',
        latency: 'bench/latency.ts',
        verdicts: 'bench/verdicts.ts',
        viewport: 'bench/viewport.ts',
      },
    },
  },
});
