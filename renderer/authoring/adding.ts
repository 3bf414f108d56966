import type { CameraEntry, LightEntry, Sections } from '../../engine/scene/document/schema/document.ts';
import type { SceneObject } from '../../engine/scene/document/schema/objects.ts';
import type { Camera, Vec3 } from '../../engine/scene/scene.ts';
import { nameMaker, type Outcome, setFields } from './fields.ts';
import { KEY_MAKERS } from './structure.ts';

interface Entries {
  objects: SceneObject;
  lights: LightEntry;
  cameras: CameraEntry;
}

export function addEntry<S extends keyof Entries>(
  scene: Sections,
  section: S,
  wanted: string,
  entry: Entries[S],
): Outcome {
  const name = nameMaker(scene[section])(wanted);
  return { scene: setFields(scene, [[[section, name], entry]]), selection: [KEY_MAKERS[section](name)] };
}

export const tidy = (value: number): number => Number(value.toPrecision(6));
export const tidyVector = ([x, y, z]: Vec3): [number, number, number] => [tidy(x), tidy(y), tidy(z)];

export function cameraEntryOf({ eye, target, up, fov, orthographicHeight }: Camera): CameraEntry {
  return {
    eye: [...eye],
    target: [...target],
    fov: tidy(fov),
    ...(up.join() !== '0,1,0' && { up: tidyVector(up) }),
    ...(orthographicHeight !== undefined && { orthographicHeight }),
  };
}
