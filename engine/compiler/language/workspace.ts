import { InputError } from '../../errors.ts';
import type { Pipeline } from '../../scene/scene.ts';
import { readModules } from '../compile.ts';
import { type Diagnostic, ShaderError } from '../diagnostic.ts';
import { Linker } from '../front/linker.ts';
import { Stages } from '../stages.ts';
import { FEATURES } from './dialect-words.ts';

/** What the language service needs of a pipeline. */
export type Workspace = Pick<Pipeline, 'files' | 'sources' | 'rayTypes'>;

/** The service knows no scene, so it reads the code as for one that has everything. */
export const CONDITIONS = Object.fromEntries(FEATURES.map(({ name }) => [name, true]));

export function openLinker({ sources }: Workspace, signaturesOnly: boolean): Linker {
  const linker = new Linker({ sources, conditions: CONDITIONS, signaturesOnly });
  linker.modules.constants.set('STACK_SIZE', 1);
  return linker;
}

/** The mistakes that need neither a shader table nor an adapter to be found. */
export function check(workspace: Workspace): Diagnostic[] {
  try {
    const linker = openLinker(workspace, false);
    new Stages(linker, readModules(linker, workspace));
    return [];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error instanceof ShaderError ? error.diagnostics : [{ message: error.message }];
  }
}

/** Gives nothing where the code is wrong. */
export function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
