import { dirname, isAbsolute, join } from 'node:path';
import { type Diagnostic, formatDiagnostic, ShaderError } from '../../../engine/compiler/diagnostic.ts';
import { InputError } from '../../../engine/errors.ts';
import type { SharedOptions } from './options.ts';

/** Shader paths are relative to the scene's folder; printed, they must lead there from the working directory. */
export function locate(diagnostic: Diagnostic, scenePath: string): string {
  const { file } = diagnostic;
  const stands = file === undefined || isAbsolute(file) || file.startsWith('rayscope:');
  return formatDiagnostic(stands ? diagnostic : { ...diagnostic, file: join(dirname(scenePath), file) });
}

export const rethrowLocated =
  (scenePath: string) =>
  (error: unknown): never => {
    if (!(error instanceof ShaderError)) throw error;
    throw new InputError(error.diagnostics.map((diagnostic) => locate(diagnostic, scenePath)).join('\n'));
  };

/** A mistyped name would otherwise give a plausible, wrong picture. */
export function checkParameterNames({ set = {} }: SharedOptions, params: readonly { name: string }[]): void {
  const names = new Set(params.map(({ name }) => name));
  const unknown = Object.keys(set).find((name) => !names.has(name));
  if (unknown === undefined) return;
  throw new InputError(
    `--set ${unknown}: the pipeline has no such parameter. It has ${[...names].join(', ') || 'none'}.`,
  );
}
