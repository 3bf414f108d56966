import { type State, useStore } from '../app/store.ts';

export type SelectMode = 'replace' | 'add' | 'toggle';

/** Keys are those of `engine/scene/keys.ts`. The last one given becomes the active one. */
export function select(keys: readonly string[], mode: SelectMode = 'replace'): void {
  useStore.setState(({ selection }) => {
    if (mode === 'replace') return { selection: keys };
    const [given, old] = [new Set(keys), new Set(selection)];
    const added = mode === 'add' ? keys : keys.filter((key) => !old.has(key));
    return { selection: [...selection.filter((key) => !given.has(key)), ...added] };
  });
}

/** The one that was selected last, which Properties shows. */
export const activeKey = ({ selection }: State): string | undefined => selection.at(-1);
