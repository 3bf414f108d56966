import { type FileWithPath, fromEvent } from 'file-selector';
import { EXTENSIONS, kindOf } from '../../preload/host.ts';
import { desktop, host, unwrap } from './host.ts';

interface Dropped {
  file: File;
  path: string;
}

/** Makes the files of a drop readable, and gives the paths of the main ones: those that no other is likely to name. */
export async function receiveFiles(event: DragEvent): Promise<string[]> {
  const bridge = desktop;
  if (bridge) {
    const files = [...(event.dataTransfer?.files ?? [])].map((file) => ({ file, path: file.name }));
    return Promise.all(mainFiles(files).map(({ file }) => unwrap<string>(bridge.drop(file))));
  }

  // A browser hides where files are, so the host is sent copies, folders included.
  const files = ((await fromEvent(event)) as FileWithPath[]).map((file) => ({
    file,
    path: file.path.replace(/^\.?\//, ''),
  }));
  const main = mainFiles(files);
  const drop = crypto.randomUUID();
  const stored = new Map<Dropped, string>();
  for (const each of files) {
    stored.set(each, await host.storeDropped(drop, each.path, new Uint8Array(await each.file.arrayBuffer())));
  }
  return main.map((each) => stored.get(each) as string);
}

export const receiveDrop = async (event: DragEvent): Promise<string> => (await receiveFiles(event))[0];

/** One scene; or else the outermost models, with any environments beside them; or else the images. */
function mainFiles(files: Dropped[]): Dropped[] {
  const depth = ({ path }: Dropped): number => path.split('/').length;
  const [scenes, models, environments, textures] = Object.keys(EXTENSIONS).map((kind) => {
    const all = files.filter(({ path }) => kindOf(path) === kind).sort((a, b) => depth(a) - depth(b));
    return all.filter((each) => depth(each) === depth(all[0]));
  });
  if (scenes.length > 0) return [scenes[0]];
  if (models.length > 0) return [...models, ...environments.filter((each) => depth(each) === 1)];
  if (environments.length + textures.length > 0) return [...environments, ...textures];
  const kinds = `a scene (.scene.json), a model (.${EXTENSIONS.model.join(', .')}) or an image`;
  throw new Error(`${files[0]?.path ?? 'The drop'}: not ${kinds}`);
}
