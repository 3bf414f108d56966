import { MathUtils } from 'three';
import type { Sections } from '../../engine/scene/document/schema/document.ts';
import { beginGesture } from '../project/history.ts';
import { resolvedDocument, setInVariant } from '../project/index.ts';
import { pointerOf, runDrag } from './drag.ts';
import { snapFor } from './gizmo/transforming.ts';
import { pictureBox } from './picture-box.ts';
import { note, useViewport } from './state.ts';

export type EnvironmentFields = Exclude<NonNullable<Sections['environment']>, readonly number[]>;

export const environmentFields = ({ environment }: Sections): EnvironmentFields | undefined =>
  Array.isArray(environment) ? undefined : environment;

/** A drag across the whole picture turns the environment once round, the way the pointer goes. */
export function startTurningEnvironment(press: PointerEvent): void {
  const { image, sky, rotation: before = 0 } = environmentFields(resolvedDocument()) ?? {};
  if (!image && !sky) {
    note('This environment is the same all round. Drop an HDR or EXR picture, or choose a sky.');
    return;
  }
  const [start, gesture] = [pointerOf(press), beginGesture('Rotate the environment')];
  runDrag(
    {
      move(pointer, modifiers) {
        const step = snapFor(modifiers)?.angle ?? 0.5;
        const turned = before - (360 * (pointer.x - start.x)) / pictureBox().width;
        const rotation = MathUtils.euclideanModulo(Math.round(turned / step) * step + 180, 360) - 180;
        gesture.update(() => setInVariant(['environment', 'rotation'], rotation));
        useViewport.setState({ readout: `Environment rotation ${rotation}°` });
      },
      end: gesture.end,
      cancel: gesture.cancel,
    },
    press,
  );
}
