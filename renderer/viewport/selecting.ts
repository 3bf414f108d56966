import { Box2, Vector2, Vector3 } from 'three';
import { objectKey, parseKey } from '../../engine/scene/keys.ts';
import { engine } from '../app/engine.ts';
import { showError, useStore } from '../app/store.ts';
import { select } from '../authoring/selection.ts';
import type { Hit } from '../worker/scene-queries.ts';
import { type Modifiers, pointerOf, runDrag } from './drag.ts';
import { currentSight } from './navigation.ts';
import { useViewport } from './state.ts';

/** A box is searched at about this many pixels a side at most, which keeps it quick in software. */
const MAX_BOX_SIDE = 512;

/** The surface that shows at a place in the picture. */
export async function surfaceAt(pointer: Vector2, skipsLocked = false): Promise<Hit | undefined> {
  const ray = currentSight()?.ray(pointer);
  return ray && (await engine).queries.pick(ray.origin.toArray(), ray.direction.toArray(), skipsLocked);
}

/** For what is dropped on the picture. */
export const surfaceUnder = (event: Pick<MouseEvent, 'clientX' | 'clientY'>): Promise<Hit | undefined> =>
  surfaceAt(pointerOf(event));

/** A click takes a whole model. Once that or a part of it is selected, or with Ctrl, it takes the part. */
function keyMeant({ key, objectKey: object, likelyKey }: Hit, { shiftKey, ctrlKey, metaKey }: Modifiers): string {
  const { selection } = useStore.getState();
  const isInside = selection.some((each) => each !== object && isPartOf(each, object));
  const isAgain = !shiftKey && selection.length === 1 && selection[0] === object;
  return ctrlKey || metaKey || isInside || isAgain ? key : likelyKey;
}

function isPartOf(key: string, object: string): boolean {
  const { section, name } = parseKey(key);
  return section === 'objects' && objectKey(name) === object;
}

export async function selectAt(pointer: Vector2, modifiers: Modifiers): Promise<void> {
  const hit = await surfaceAt(pointer, true);
  select(hit ? [keyMeant(hit, modifiers)] : [], modifiers.shiftKey ? 'toggle' : 'replace');
}

async function selectWithin(box: Box2, { shiftKey }: Modifiers): Promise<void> {
  const sight = currentSight();
  if (!sight) return;
  const { pieces, showsOverlays } = useViewport.getState();
  const handles = pieces.handles.filter(({ anchor }) => {
    const at = showsOverlays && anchor && sight.project(new Vector3(...anchor));
    return at && box.containsPoint(at);
  });
  const scale = Math.min(1, MAX_BOX_SIDE / Math.max(...box.getSize(new Vector2())));
  const corner = new Vector2(sight.size.width, sight.size.height).multiplyScalar(scale).round();
  const [min, max] = [box.min, box.max].map((end) =>
    end.clone().multiplyScalar(scale).round().clamp(new Vector2(), corner),
  );
  const region = [min.x, min.y, max.x - min.x, max.y - min.y] as const;
  const size = { width: corner.x, height: corner.y };
  const keys = region[2] * region[3] > 0 ? await (await engine).queries.pickRegion(sight.camera, size, region) : [];
  select([...handles.map(({ key }) => key), ...keys], shiftKey ? 'add' : 'replace');
}

/** A click, or a box. */
export function startSelecting(press: PointerEvent): void {
  const start = pointerOf(press);
  const cancel = (): void => useViewport.setState({ box: undefined });
  runDrag(
    {
      move: (pointer) => useViewport.setState({ box: new Box2().setFromPoints([start, pointer]) }),
      end(_, modifiers) {
        const { box } = useViewport.getState();
        cancel();
        (box ? selectWithin(box, modifiers) : selectAt(start, modifiers)).catch(showError);
      },
      cancel,
    },
    press,
  );
}
