import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';

/** The package's folder: the command is `out/cli/index.js` in it, perhaps behind a link. */
export function packageRoot(): string {
  return join(realpathSync(process.argv[1]), '../../..');
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError('A port is from 0 to 65535.');
  return Number(text);
}

export function register(program: Command): void {
  program
    .command('serve')
    .description('open the workbench in a browser')
    .argument('[input]', 'a scene file or a model')
    .option('--port <n>', 'the port on 127.0.0.1; 0 picks a free one', parsePort, 0)
    .option('--no-open', 'print the address and open no browser')
    .action(async (input: string | undefined, options: { port: number; open: boolean }) => {
      const { serve } = await import('../browser/index.ts');
      await serve({ root: packageRoot(), input, ...options });
    });
}
