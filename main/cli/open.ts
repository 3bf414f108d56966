import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { InputError } from '../../engine/errors.ts';
import { packageRoot } from './serve.ts';

export function register(program: Command): void {
  program
    .argument('[input]', 'a scene file or a model to open in the desktop app')
    // Checked below, so that a mistyped command is named whatever follows it.
    .allowExcessArguments()
    .allowUnknownOption()
    .action(async (input: string | undefined) => {
      if (input?.startsWith('-') && !existsSync(input)) program.error(`error: unknown option '${input}'`);
      if (input !== undefined && !existsSync(input)) {
        // A bare word is more likely a mistyped command than a file.
        if (/^[a-z-]+$/.test(input)) program.error(`error: '${input}' is neither a command nor a file`);
        throw new InputError(`${input}: no such file`);
      }
      if (program.args.length > 1) program.error(`error: unexpected '${program.args[1]}' after the file to open`);
      const root = packageRoot();
      const { runDesktop } = await import('../services/desktop.ts');
      try {
        process.exitCode = await runDesktop(root, input);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        console.error(`The desktop app cannot start: ${error.message}. Serving Rayscope to a browser instead.`);
        const { serve } = await import('../browser/index.ts');
        await serve({ root, input, port: 0, open: true });
      }
    });
}
