import { type FileWithPath, fromEvent } from 'file-selector';
import { isOpenable } from '../../preload/host.ts';
import { desktop, host, unwrap } from './host.ts';

interface Dropped {
  file: File;
  path: string;
}

/** Makes the scene or model in a drop readable, with the files that came with it, and gives its path. */
export async function receiveDrop(event: DragEvent): Promise<string> {
  if (desktop) {
    const files = [...(event.dataTransfer?.files ?? [])].map((file) => ({ file, path: file.name }));
    return unwrap(desktop.drop(mainFile(files).file));
  }

  // A browser hides where files are, so the host is sent copies, folders included.
  const files = ((await fromEvent(event)) as FileWithPath[]).map((file) => ({
    file,
    path: file.path.replace(/^\.?\//, ''),
  }));
  const main = mainFile(files);
  const drop = crypto.randomUUID();
  const store = async ({ file, path }: Dropped): Promise<string> =>
    host.storeDropped(drop, path, new Uint8Array(await file.arrayBuffer()));
  for (const sidecar of files) if (sidecar !== main) await store(sidecar);
  return store(main);
}

/** A scene before a model, and the outermost of either. */
function mainFile(files: Dropped[]): Dropped {
  const rank = ({ path }: Dropped): number => (/\.json$/i.test(path) ? 0 : 1000) + path.split('/').length;
  const [main] = files.filter(({ path }) => isOpenable(path)).sort((a, b) => rank(a) - rank(b));
  if (main) return main;
  throw new Error(`${files[0]?.path ?? 'The drop'}: not a scene (.scene.json) or a glTF model (.glb, .gltf)`);
}
