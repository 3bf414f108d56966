import { create } from 'zustand';
import { setField } from '../../engine/scene/document/edit.ts';
import type { FieldPath } from '../../engine/scene/document/field-error.ts';
import { type Culling, culling as schema } from '../../engine/scene/document/schema/culling.ts';
import { useStore } from '../app/store.ts';
import { resolvedDocument, setInVariant, transact } from '../project/index.ts';

const NO_RULES: Culling = {};

export const useCulling = (): Culling => useStore((state) => resolvedDocument(state).culling ?? NO_RULES);

/** Why the last edit of a rule was refused. */
export const useRefusal = create<{ field?: string; message?: string }>(() => ({}));

export const refuse = (field: keyof Culling, message: string): void => useRefusal.setState({ field, message });

/** Sets a field of the culling rules, or with `undefined` removes it, if the scene format allows that. */
export function setRule(path: [keyof Culling, ...FieldPath], value: unknown): void {
  const { culling } = setField(
    { version: 1, culling: resolvedDocument().culling },
    ['culling', ...path],
    value,
  ).document;
  const issue = schema.safeParse(culling ?? NO_RULES).error?.issues[0];
  if (issue) {
    const field = issue.path.findLast((step) => typeof step === 'string');
    refuse(
      path[0],
      `${field}: ${issue.code === 'invalid_type' ? 'expected a number, a whole one if it counts or masks' : issue.message}`,
    );
    return;
  }
  useRefusal.setState({ field: undefined, message: undefined });
  transact('Change Culling', () =>
    setInVariant(['culling'], Object.keys(culling ?? {}).length > 0 ? culling : undefined),
  );
}
