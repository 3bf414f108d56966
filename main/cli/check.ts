import type { Command } from 'commander';
import { InputError } from '../../engine/errors.ts';
import { announceSoftware, loadInputAndDevice } from './support/input.ts';
import { inputCommand, type SharedOptions } from './support/options.ts';
import { checkParameterNames, rethrowLocated } from './support/shader-reports.ts';
import { report, say, showProgress, warn } from './support/terminal.ts';

export function register(program: Command): void {
  inputCommand(program, 'check', 'validate a scene and compile every variant').action(
    (path: string, options: SharedOptions) => check(path, options).catch(rethrowLocated(path)),
  );
}

async function check(path: string, options: SharedOptions): Promise<void> {
  const input = await loadInputAndDevice(path, options, true);
  const { checkScene } = await import('../../engine/tracer/check.ts');
  const names = options.variant === undefined && input.variants.length > 0 ? input.variants : [options.variant];
  const warnings = new Set<string>();
  const params: { name: string }[] = [];
  const variants: { name: string; errors: string[] }[] = [];
  for (const [i, name] of names.entries()) {
    showProgress('Compiling', i / names.length, name);
    const errors: string[] = [];
    variants.push({ name: name ?? 'default', errors });
    try {
      const evaluation = input.evaluate(name);
      const checked = await checkScene(input.device, evaluation.scene).catch(rethrowLocated(path));
      for (const warning of [...evaluation.warnings, ...checked.warnings]) warnings.add(warning);
      params.push(...checked.params);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      errors.push(...error.message.split('\n'));
    }
  }

  // Variants mostly share their shaders, and so their errors.
  const errors = new Set(variants.flatMap((variant) => variant.errors));
  if (errors.size === 0) checkParameterNames(options, params);
  else process.exitCode = 1;
  announceSoftware(input, options);
  warn(warnings);
  for (const error of errors) say(error);
  report(
    options,
    { ok: errors.size === 0, variants, warnings: [...warnings] },
    variants.map(({ name, errors }) => `${name}: ${errors.length > 0 ? 'failed' : 'ok'}`),
  );
}
