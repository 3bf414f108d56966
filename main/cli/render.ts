import type { Command } from 'commander';
import { type RenderOptions, renderOptions, usageFault } from './render-options.ts';
import { runRender } from './render-run.ts';
import { inputCommand } from './support/options.ts';
import { rethrowLocated } from './support/shader-reports.ts';

export function register(program: Command): void {
  const command = inputCommand(program, 'render', 'render a picture or a sequence', renderOptions());
  command.action((path: string, options: RenderOptions) => {
    const fault = usageFault(options);
    if (fault) command.error(`error: ${fault}`);
    return runRender(path, options).catch(rethrowLocated(path));
  });
}
