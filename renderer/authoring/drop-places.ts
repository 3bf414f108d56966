import { useStore } from '../app/store.ts';
import { canvas } from '../viewport/canvas.ts';
import { surfaceUnder } from '../viewport/selecting.ts';
import { query } from './evaluated.ts';
import type { TextureTarget } from './importing.ts';

const places = new WeakMap<Element, TextureTarget>();

/** A `ref` that makes an element a place to drop a texture on. */
export const takesTextures =
  (target: TextureTarget) =>
  (element: Element | null): void =>
    void (element && places.set(element, target));

/** The slot, the material or the surface under the pointer, or else the active object's first material. */
export async function textureTargetAt(pointer: {
  clientX: number;
  clientY: number;
}): Promise<TextureTarget | undefined> {
  const under = document.elementsFromPoint(pointer.clientX, pointer.clientY);
  const place = under.find((element) => places.has(element));
  if (place) return places.get(place);
  const hit = under.includes(canvas) ? await surfaceUnder(pointer) : undefined;
  const [item] = await query.items(hit ? [hit.key] : useStore.getState().selection.slice(-1));
  const material = item?.materials.find(({ index }) => !hit || index === hit.material);
  return material && { material };
}
