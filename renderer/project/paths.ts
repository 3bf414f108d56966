import { dirname, relative } from 'pathe';
import { useStore } from '../app/store.ts';

/** How the open document should name the file at an absolute path. */
export function pathInScene(path: string): string {
  const { file } = useStore.getState();
  return file ? relative(dirname(file.path), path) : path;
}
