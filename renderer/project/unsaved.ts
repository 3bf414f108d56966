import { lookUp } from '../../engine/scene/records.ts';
import type { State } from '../app/store.ts';

type Versions = Pick<State, 'project' | 'saved'>;

export function unsavedFiles({ project, saved }: Versions): string[] {
  const sources = Object.entries(project?.sources ?? {});
  return sources.filter(([file, text]) => text !== lookUp(saved?.sources, file)).map(([file]) => file);
}

export function hasUnsavedWork(state: Versions): boolean {
  return state.project?.document !== state.saved?.document || unsavedFiles(state).length > 0;
}
