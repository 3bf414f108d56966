import type { Command } from 'commander';
import { listAdapters } from '../services/adapters.ts';
import { jsonOption } from './support/options.ts';
import { report } from './support/terminal.ts';

export function register(program: Command): void {
  program
    .command('adapters')
    .description('list the GPUs and software drivers')
    .addOption(jsonOption())
    .action(async (options: { json?: boolean }) => {
      const adapters = await listAdapters();
      const lines = adapters.map(({ name, backend, software }) => `${name}: ${backend}${software ? ', software' : ''}`);
      report(options, { adapters }, lines);
    });
}
