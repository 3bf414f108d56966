import { type Diagnostic, ShaderError } from '../../engine/compiler/diagnostic.ts';
import { InputError } from '../../engine/errors.ts';

export function diagnosticsOf(error: unknown, path: string): readonly Diagnostic[] {
  if (error instanceof ShaderError) return error.diagnostics;
  if (error instanceof InputError) return [{ message: error.message }];
  console.error(error);
  return [{ message: `${path}: Rayscope failed unexpectedly: ${(error as Error).message}` }];
}
