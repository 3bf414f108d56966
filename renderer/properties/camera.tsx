import type { ReactNode } from 'react';
import { MathUtils } from 'three';
import { CAMERA_DEFAULTS } from '../../engine/scene/document/defaults.ts';
import type { Vec3 } from '../../engine/scene/scene.ts';
import { useStore } from '../app/store.ts';
import { tidy } from '../authoring/adding.ts';
import { NumberInput } from '../controls/number-input.tsx';
import { resolvedDocument } from '../project/index.ts';
import { chooseTool } from '../viewport/commands.ts';
import { lookThrough, shotName } from '../viewport/shot.ts';
import { useEditor } from './editor.ts';
import { Action, DEGREES, Group, LENGTH, Note, Row, Scalar, Select, Switch, Vector } from './parts.tsx';
import { useMetresPerPixel } from './transform.tsx';

interface Fields {
  eye?: Vec3;
  target: Vec3;
  fov: number;
  orthographicHeight?: number;
  fStop?: number;
  focusDistance?: number;
}

export const CAMERA_KEYS = ['eye', 'target', 'fov', 'focusDistance'];

/** Half the height of a full-frame sensor. */
const HALF_SENSOR_MM = 12;
const USUAL_F_STOP = 2.8;

export function CameraProperties({ name }: { name: string }): ReactNode {
  const stored = useEditor<Fields>(['cameras', name], CAMERA_DEFAULTS, CAMERA_KEYS);
  const motion = useEditor(['cameras', name, 'animation'], { orbit: 0 });
  const isShot = useStore((state) => shotName(resolvedDocument(state)) === name);
  const isInView = useStore((state) => isShot && !state.view.camera);
  const step = useMetresPerPixel();
  const { eye = [0, 0, 0], target, fov, orthographicHeight, fStop } = stored.values;
  const distance = Math.hypot(...eye.map((each, axis) => each - target[axis]));
  const editor = { ...stored, values: { focusDistance: distance, ...stored.values } as Fields };
  const slope = Math.tan(MathUtils.degToRad(fov / 2));

  const setFocalLength = (millimetres: number): void =>
    editor.set('Set focal length', { fov: tidy(MathUtils.radToDeg(2 * Math.atan(HALF_SENSOR_MM / millimetres))) });
  function pickFocus(): void {
    lookThrough(name);
    chooseTool('focus');
  }
  return (
    <>
      <Group title="Lens" startsOpen>
        {!isInView && (
          <Row label="Shot">
            <Action onClick={() => lookThrough(name)}>{isShot ? 'Look Through It' : 'Render from This Camera'}</Action>
          </Row>
        )}
        <Row label="Projection">
          <Select
            label="Projection"
            value={orthographicHeight === undefined ? 'Perspective' : 'Orthographic'}
            options={['Perspective', 'Orthographic']}
            onChange={(to) =>
              editor.set('Set projection', {
                orthographicHeight: to === 'Perspective' ? undefined : tidy(2 * distance * slope),
              })
            }
          />
        </Row>
        {orthographicHeight === undefined ? (
          <>
            <Row label="Focal length" hint="On a full-frame sensor, 24 mm high">
              <NumberInput
                label="Focal length"
                value={HALF_SENSOR_MM / slope}
                unit="mm"
                min={1}
                max={5000}
                step={0.25}
                onChange={setFocalLength}
              />
            </Row>
            <Scalar
              of={editor}
              name="fov"
              label="Field of view"
              hint="Vertical"
              min={0.1}
              max={179}
              {...DEGREES}
              step={0.2}
            />
          </>
        ) : (
          <Scalar of={editor} name="orthographicHeight" label="View height" {...LENGTH} isRequired />
        )}
        <Row label="Depth of field">
          <Switch
            label="Depth of field"
            isOn={fStop !== undefined}
            onChange={(isOn) => editor.set('Set depth of field', { fStop: isOn ? USUAL_F_STOP : undefined })}
          />
          <Action onClick={pickFocus}>Click to Focus</Action>
        </Row>
        {fStop !== undefined && (
          <>
            <Scalar of={editor} name="fStop" label="F-stop" hint="Lower blurs more" min={0.01} isRequired />
            <Scalar of={editor} name="focusDistance" label="Focus distance" caption="Focus at" {...LENGTH} />
            {!isInView && <Note>The blur shows only through the camera.</Note>}
          </>
        )}
      </Group>
      <Group title="Camera placement" startsOpen>
        <Vector of={editor} name="eye" label="Eye" unit="m" step={step} isRequired />
        <Vector of={editor} name="target" label="Target" unit="m" step={step} />
        <Scalar of={motion} name="orbit" label="Turntable" hint="Its speed around the target" {...DEGREES} unit="°/s" />
      </Group>
    </>
  );
}
