import type { ReactNode } from 'react';
import { Vector3 } from 'three';
import { focusCanvas } from './canvas.ts';
import { pointerOf, runDrag } from './drag.ts';
import { AXES, AXIS_NAMES } from './gizmo/pull.ts';
import { moveCamera, turn, viewAlong } from './navigation.ts';
import type { Sight } from './sight.ts';

const ARM = 27;
const RADIANS_PER_PIXEL = 0.012;
/** By axis: from its positive end, and from its negative one. */
export const VIEW_NAMES = [
  ['Right', 'Left'],
  ['Top', 'Bottom'],
  ['Front', 'Back'],
];

/** A drag orbits, which needs neither Alt nor a middle button. */
function startOrbit(press: PointerEvent, onClick?: () => void): void {
  if (press.button !== 0) return;
  press.preventDefault();
  let last = pointerOf(press);
  runDrag(
    {
      move(pointer) {
        const { x, y } = pointer.clone().sub(last).multiplyScalar(RADIANS_PER_PIXEL);
        last = pointer;
        moveCamera((camera) => turn(camera, -x, y));
      },
      end: (hasMoved) => hasMoved || onClick?.(),
      cancel: focusCanvas,
    },
    press,
  );
}

export function AxisWidget({ sight }: { sight: Sight }): ReactNode {
  const ends = AXES.flatMap((axis) =>
    [1, -1].map((sign) => {
      const direction = new Vector3().setComponent(axis, sign);
      const [x, y] = [ARM * direction.dot(sight.right), -ARM * direction.dot(sight.up)];
      return { axis, sign, x, y, nearness: Math.round(10 - 9 * direction.dot(sight.forward)) };
    }),
  );
  return (
    <fieldset
      className="axis-widget"
      aria-label="Axes"
      title="Drag to orbit"
      onPointerDown={({ nativeEvent }) => startOrbit(nativeEvent)}
    >
      <svg viewBox="-40 -40 80 80" aria-hidden="true">
        {ends.map(
          ({ axis, sign, x, y }) => sign > 0 && <path key={axis} className={`axis-${axis}`} d={`M0 0L${x} ${y}`} />,
        )}
      </svg>
      {ends.map(({ axis, sign, x, y, nearness }) => {
        const label = `${VIEW_NAMES[axis][Number(sign < 0)]} view`;
        const show = (): void => viewAlong(axis, sign);
        return (
          <button
            key={label}
            type="button"
            className={`axis-${axis} ${sign < 0 ? 'negative' : ''}`}
            style={{ translate: `${x}px ${y}px`, zIndex: nearness }}
            aria-label={label}
            title={label}
            onPointerDown={(event) => {
              event.stopPropagation();
              startOrbit(event.nativeEvent, show);
            }}
            onClick={({ detail }) => detail === 0 && show()}
          >
            {sign > 0 && AXIS_NAMES[axis]}
          </button>
        );
      })}
    </fieldset>
  );
}
