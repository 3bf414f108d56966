import { Link, Unlink } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { toVec3 } from '../../engine/scene/evaluation/transform.ts';
import type { OutlineItem } from '../../engine/scene/outline.ts';
import type { Vec3 } from '../../engine/scene/scene.ts';
import { useStore } from '../app/store.ts';
import { tidy } from '../authoring/adding.ts';
import { isNode } from '../authoring/structure.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { useEditor } from './editor.ts';
import { DEGREES, Field, Group, Note, Parts, Vector } from './parts.tsx';

interface Fields {
  position: Vec3;
  rotation: Vec3;
  scale: Vec3 | number;
}

const AT_REST: Fields = { position: [0, 0, 0], rotation: [0, 0, 0], scale: 1 };
const useScaleLink = create(() => ({ isLinked: true }));

/** A pixel of a drag moves a thing about as far as a pixel of the view is wide. */
export function useMetresPerPixel(): number {
  return useStore(({ view, ownCamera }) => {
    const { eye = [0, 0, 5], target = [0, 0, 0] } = view.camera ?? ownCamera ?? {};
    return 10 ** Math.round(Math.log10(Math.hypot(...eye.map((each, axis) => each - target[axis])) / 500));
  });
}

export function TransformGroup({ item }: { item: OutlineItem }): ReactNode {
  const isPart = isNode(item.key);
  const editor = useEditor<Fields>(item.path, isPart ? item.transform : AT_REST, isPart ? [] : Object.keys(AT_REST));
  const { isLinked } = useScaleLink();
  const step = useMetresPerPixel();
  const scale = toVec3(editor.values.scale);

  function setScale(to: number[], part: number): void {
    const factor = to[part] / scale[part];
    const linked = scale.map((each) => (Number.isFinite(factor) ? tidy(each * factor) : to[part]));
    const [x, y, z] = isLinked ? linked : to;
    editor.set('Set scale', { scale: x === y && y === z ? x : [x, y, z] });
  }
  return (
    <Group title="Transform" startsOpen>
      {item.isMovable ? (
        <>
          <Vector of={editor} name="position" label="Position" unit="m" step={step} />
          <Vector of={editor} name="rotation" label="Rotation" {...DEGREES} />
          <Field of={editor} name="scale" label="Scale" className="property scale">
            <IconButton
              icon={isLinked ? Link : Unlink}
              label="Scale all three axes together"
              aria-pressed={isLinked}
              onClick={() => useScaleLink.setState({ isLinked: !isLinked })}
            />
            <Parts label="Scale" value={scale} onChange={setScale} />
          </Field>
          {isPart && item.isAnimated && <Note>Where the model animates this part, its animation wins.</Note>}
        </>
      ) : (
        <Note>Its joints place this mesh. Move them, or the whole model.</Note>
      )}
    </Group>
  );
}
