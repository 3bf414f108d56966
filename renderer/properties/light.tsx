import type { ReactNode } from 'react';
import { MathUtils, Spherical, Vector3 } from 'three';
import { LIGHT_DEFAULTS } from '../../engine/scene/document/defaults.ts';
import type { LightEntry } from '../../engine/scene/document/schema/document.ts';
import type { OutlineItem } from '../../engine/scene/outline.ts';
import type { Vec3 } from '../../engine/scene/scene.ts';
import { tidyVector } from '../authoring/adding.ts';
import { asLight, LIGHT_NAMES } from '../authoring/catalogue.ts';
import { editFields } from '../authoring/edit-scene.ts';
import { viewNow } from '../authoring/view.ts';
import { NumberInput } from '../controls/number-input.tsx';
import { type Editor, useEditor } from './editor.ts';
import { Color, DEGREES, Group, LENGTH, Note, Row, Scalar, Select, Vector } from './parts.tsx';
import { useMetresPerPixel } from './transform.tsx';

type Fields = Record<'intensity' | 'innerCone' | 'outerCone' | 'angle' | 'radius', number> &
  Record<'color' | 'size', readonly number[]> & { type?: LightEntry['type']; position?: Vec3; direction?: Vec3 };

export function LightProperties({ item }: { item: OutlineItem }): ReactNode {
  const editor = useEditor<Fields>(item.path, LIGHT_DEFAULTS);
  const step = useMetresPerPixel();
  const { type = 'point', position, direction, innerCone, outerCone } = editor.values;
  const isSun = type === 'directional';
  const setType = (to: LightEntry['type']): void =>
    editFields('Set light type', [[item.path, asLight(editor.own as LightEntry, to, viewNow())]]);
  // The inner cone gives way, as it may not be the wider.
  const cones: Editor<Fields> = {
    ...editor,
    set(label, { outerCone: to }) {
      const widest = to ?? LIGHT_DEFAULTS.outerCone;
      editor.set(label, { outerCone: to, ...(innerCone > widest && { innerCone: widest }) });
    },
  };
  return (
    <>
      <Group title="Light" startsOpen>
        <Row label="Type">
          <Select label="Light type" value={type} options={LIGHT_NAMES} onChange={setType} />
        </Row>
        <Color of={editor} name="color" label="Light colour" caption="Colour" />
        <Scalar of={editor} name="intensity" label="Intensity" min={0} unit={isSun ? 'lux' : 'cd'} />
        {isSun && (
          <Scalar
            of={editor}
            name="angle"
            label="Angular size"
            hint="Wider gives softer shadows"
            min={0}
            max={180}
            {...DEGREES}
            step={0.1}
          />
        )}
        {type === 'sphere' && <Scalar of={editor} name="radius" label="Radius" {...LENGTH} />}
        {type === 'rectangle' && (
          <Vector of={editor} name="size" label="Size" parts={['width', 'height']} {...LENGTH} />
        )}
        {type === 'spot' && (
          <>
            <Scalar of={cones} name="outerCone" label="Outer cone" hint="From its axis" min={0} max={90} unit="°" />
            <Scalar
              of={editor}
              name="innerCone"
              label="Inner cone"
              hint="Where it starts to fade"
              min={0}
              max={outerCone}
              {...DEGREES}
            />
          </>
        )}
        <Note>
          {isSun ? 'About 3 lux shows white as white.' : 'About 3 candela shows white as white at 1 m, and 12 at 2 m.'}
        </Note>
      </Group>
      <Group title="Placement" startsOpen>
        {position && <Vector of={editor} name="position" label="Position" unit="m" step={step} isRequired />}
        {direction && <Bearing direction={direction} onChange={(to) => editor.set('Aim light', { direction: to })} />}
      </Group>
    </>
  );
}

/** Straight overhead, a direction would forget its azimuth. */
const STEEPEST = 89.999;

/** Where the light comes from, as for the sky's sun. */
function Bearing({ direction, onChange }: { direction: Vec3; onChange(direction: Vec3): void }): ReactNode {
  const { phi, theta } = new Spherical().setFromVector3(new Vector3(...direction).negate());
  const [elevation, azimuth] = [Math.PI / 2 - phi, phi % Math.PI ? theta : 0].map((angle) =>
    Number(MathUtils.radToDeg(angle).toFixed(3)),
  );
  function aim(up: number, around: number): void {
    const [polar, turn] = [90 - MathUtils.clamp(up, -STEEPEST, STEEPEST), around].map(MathUtils.degToRad);
    onChange(tidyVector(new Vector3().setFromSphericalCoords(-1, polar, turn).toArray()));
  }
  return (
    <>
      <Row label="Elevation" hint="How far above the horizon it shines from">
        <NumberInput
          label="Elevation"
          value={elevation}
          min={-90}
          max={90}
          {...DEGREES}
          onChange={(to) => aim(to, azimuth)}
        />
      </Row>
      <Row label="Azimuth" hint="Where it shines from, from +Z towards +X">
        <NumberInput label="Azimuth" value={azimuth} {...DEGREES} onChange={(to) => aim(elevation, to)} />
      </Row>
    </>
  );
}
