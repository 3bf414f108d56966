import { pathRewriter } from '../../engine/scene/document/paths.ts';
import type { MissingFile } from '../../engine/scene/load-assets.ts';
import { useStore } from '../app/store.ts';
import { fileName } from '../controls/format.ts';
import { host } from '../host/host.ts';
import { chooseAsset } from '../picker/choose.ts';
import { changeProject } from './history.ts';
import { pathInScene } from './paths.ts';

const WANTED = {
  model: 'model',
  texture: 'texture',
  dataTexture: 'texture',
  environment: 'environment',
  boxes: 'data',
  data: 'data',
} as const;

export const nameOf = ({ file }: MissingFile): string => fileName(file.replaceAll('\\', '/'));

/** Asks where one file is. Files move together, so the others that are missing are looked for beside it. */
export async function relink(lost: MissingFile): Promise<void> {
  const { file, missing = [] } = useStore.getState();
  const chosen = lost.kind === 'source' ? undefined : await chooseAsset(WANTED[lost.kind]);
  if (!chosen) return;
  // Two files of one name, from different folders, cannot both be the one that is there.
  const isUnique = (each: MissingFile): boolean =>
    missing.filter((other) => nameOf(other) === nameOf(each)).length === 1;
  const others = missing.filter((each) => each.file !== lost.file && each.kind !== 'source' && isUnique(each));
  const found = await host.findBeside(chosen, others.map(nameOf));
  if (useStore.getState().file !== file) return;
  const places = new Map([[lost.file, chosen], ...others.map((each, i) => [each.file, found[i]] as const)]);
  const rewrite = pathRewriter((name) => {
    const place = places.get(name);
    return place ? pathInScene(place) : name;
  });
  changeProject(`Relink ${nameOf(lost)}`, ({ project }) => ({ document: rewrite(project.document) }));
}
