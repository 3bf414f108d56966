import { ask } from '../controls/ask.tsx';
import { currentVariant } from '../project/index.ts';
import { FIRST_VARIANT, forkVariant, nameProblem, renameVariant, suggestName } from './actions.ts';

export async function askToFork(): Promise<void> {
  const origin = currentVariant();
  const name = await ask({
    title: `Fork ${origin ?? 'the scene'}`,
    detail: `The new variant gets its own copies of the shaders, and ${origin ?? `the scene, as variant ${FIRST_VARIANT},`} stays as it is.`,
    choices: ['Fork'],
    field: { label: 'Name', text: suggestName(), problem: nameProblem },
  });
  if (name) forkVariant(name);
}

export async function askToRename(): Promise<void> {
  const text = currentVariant() ?? FIRST_VARIANT;
  const field = { label: 'Name', text, problem: (name: string) => nameProblem(name, text) };
  const name = await ask({ title: `Rename ${text}`, choices: ['Rename'], field });
  if (name) renameVariant(name);
}
