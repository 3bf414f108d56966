import type { ReactNode } from 'react';
import type { FieldPath } from '../../engine/scene/document/field-error.ts';
import type { Shape, ShapeEntry } from '../../engine/scene/document/schema/shapes.ts';
import { detailed } from '../../engine/scene/evaluation/shapes.ts';
import { editFields } from '../authoring/edit-scene.ts';
import { changesAt } from '../authoring/fields.ts';
import type { Editor } from './editor.ts';
import { Flag, Group, LENGTH, Scalar, Vector } from './parts.tsx';

type Sizes = Record<string, number | number[] | boolean | undefined>;

/** The lengths that each shape has, as they are when left out. */
function lengthsOf(shape: Shape): Sizes {
  const { radius } = shape as { radius?: number };
  const lengths: Partial<Record<Shape['type'], Sizes>> = {
    plane: { size: [1, 1] },
    box: { size: [1, 1, 1] },
    disc: { radius: 0.5 },
    sphere: { radius: 0.5 },
    icosphere: { radius: 0.5 },
    cylinder: { radius: 0.5, topRadius: radius ?? 0.5, height: 1 },
    cone: { radius: 0.5, height: 1 },
    capsule: { radius: 0.25, height: 1 },
    torus: { radius: 0.375, tube: (radius ?? 0.375) / 3 },
    knot: { radius: 0.28, tube: (radius ?? 0.28) * 0.3 },
  };
  return lengths[shape.type] ?? {};
}

const LABELS = { radius: 'Radius', topRadius: 'Top radius', tube: 'Tube radius', height: 'Height' };

export function ShapeGroup({ path, shape: entry }: { path: FieldPath; shape: ShapeEntry }): ReactNode {
  const shape = detailed(entry);
  const lengths = lengthsOf(shape);
  const own = shape as unknown as Sizes;
  const size = Array.isArray(lengths.size) && typeof own.size === 'number' ? { size: lengths.size.fill(own.size) } : {};
  const editor: Editor<Sizes> = {
    values: { ...lengths, ...own, ...size },
    own,
    set: (label, fields) => editFields(label, [[[...path, 'shape'], shape], ...changesAt([...path, 'shape'], fields)]),
  };
  return (
    <Group title="Shape">
      {lengths.size && (
        <Vector
          of={editor}
          name="size"
          label="Size"
          parts={shape.type === 'plane' ? ['X', 'Z'] : undefined}
          {...LENGTH}
        />
      )}
      {Object.entries(LABELS).map(
        ([name, label]) => name in lengths && <Scalar key={name} of={editor} name={name} label={label} {...LENGTH} />,
      )}
      <Flag of={editor} name="flat" label="Flat facets" />
    </Group>
  );
}
