import type { ReactNode } from 'react';
import { MathUtils, type Vector2, Vector3 } from 'three';
import { Grabbable } from '../grabbable.tsx';
import { circle, loopThrough, pathOfLines, pathThrough, translation } from '../shapes.ts';
import type { Sight } from '../sight.ts';
import { useViewport } from '../state.ts';
import { AXES, AXIS_NAMES, type Axis, axisOf, type Frame, GIZMO_RADIUS, type Grip, type Operation } from './pull.ts';
import { gizmoFrame, startTransform, VERBS } from './transforming.ts';

/** Below this share of its length or area on screen, a handle points too nearly at the eye to be dragged. */
const LEAST_SEEN = 0.18;
const CORNERS = [
  [0.3, 0.3],
  [0.5, 0.3],
  [0.5, 0.5],
  [0.3, 0.5],
];

interface PartProps {
  operation: Operation;
  frame: Frame;
  sight: Sight;
}

function Handle({ grip, name, color, children }: { grip: Grip; name: string; color?: Axis; children: ReactNode }) {
  const held = useViewport((state) => state.held?.grip);
  const state = !held ? '' : held.axes.join() === grip.axes.join() ? 'held' : 'idle';
  const className = `${color === undefined ? 'free' : `axis-${color}`} ${state}`;
  return (
    <Grabbable
      label={`${VERBS[grip.operation]} ${name}`}
      className={className}
      onGrab={(press) => startTransform(grip, press)}
    >
      {children}
    </Grabbable>
  );
}

function Arms({ operation, frame, sight }: PartProps): ReactNode {
  const arms = AXES.map((axis) => sight.slope(frame.origin, axisOf(frame, axis)).multiplyScalar(GIZMO_RADIUS));
  const planes = AXES.map((normal) => {
    const axes = AXES.filter((axis) => axis !== normal);
    const [u, v] = axes.map((axis) => arms[axis]);
    const corners = CORNERS.map(([a, b]) => u.clone().multiplyScalar(a).addScaledVector(v, b));
    const name = `in ${axes.map((axis) => AXIS_NAMES[axis]).join('')}`;
    return (
      Math.abs(u.cross(v)) > LEAST_SEEN * GIZMO_RADIUS ** 2 && (
        <Handle key={name} grip={{ operation, axes }} name={name} color={normal}>
          <path className="patch" d={`${pathThrough(corners)}Z`} />
        </Handle>
      )
    );
  });
  const shafts = AXES.map((axis) => {
    const length = arms[axis].length();
    const tip = operation === 'move' ? `M${length - 13} -5l15 5l-15 5Z` : `M${length - 8} -4.5h9v9h-9Z`;
    return (
      length > Math.max(LEAST_SEEN * GIZMO_RADIUS, 20) && (
        <Handle key={axis} grip={{ operation, axes: [axis] }} name={`along ${AXIS_NAMES[axis]}`} color={axis}>
          <g transform={`rotate(${MathUtils.radToDeg(arms[axis].angle())})`}>
            <rect className="reach" x={12} y={-7} width={length - 8} height={14} />
            <path className="halo" d={`M12 0H${length - 6}`} />
            <path className="stroke" d={`M12 0H${length - 6}`} />
            <path className="tip" d={tip} />
          </g>
        </Handle>
      )
    );
  });
  return (
    <>
      {planes}
      {shafts}
      <Handle grip={{ operation, axes: [] }} name={operation === 'move' ? 'freely' : 'evenly'}>
        <circle className="reach" r={11} />
        <circle className="halo" r={7} />
        <circle className="stroke" r={7} />
      </Handle>
    </>
  );
}

function Ring({ d }: { d: string }): ReactNode {
  return ['wide-reach', 'halo', 'stroke'].map((className) => <path key={className} className={className} d={d} />);
}

function Rings({ operation, frame, sight }: PartProps): ReactNode {
  const toEye = sight.towardsEye(frame.origin);
  const onScreen = (point: Vector3): Vector2 => sight.slope(frame.origin, point).multiplyScalar(GIZMO_RADIUS);
  const outer = circle(new Vector3(), sight.right, sight.up).map((point) => onScreen(point).multiplyScalar(1.2));
  return (
    <>
      <Handle grip={{ operation, axes: [] }} name="about the view">
        <Ring d={`${pathThrough(outer)}Z`} />
      </Handle>
      {AXES.map((axis) => {
        // The far half is left out, unless the ring faces the eye.
        const near = loopThrough(circle(new Vector3(), axisOf(frame, (axis + 1) % 3), axisOf(frame, (axis + 2) % 3)))
          .filter(([from]) => from.dot(toEye) > -0.15)
          .map((ends) => pathThrough(ends.map(onScreen)));
        return (
          <Handle key={axis} grip={{ operation, axes: [axis] }} name={`about ${AXIS_NAMES[axis]}`} color={axis}>
            <Ring d={near.join('')} />
          </Handle>
        );
      })}
    </>
  );
}

/** The axes that a drag keeps to, right across the picture. */
function Rails({ sight }: { sight: Sight }): ReactNode {
  const held = useViewport((state) => state.held);
  return held?.grip.axes.map((axis) => {
    const { origin } = held.frame;
    const reach = axisOf(held.frame, axis).multiplyScalar(2 * sight.size.width * sight.pixelAt(origin));
    const d = pathOfLines(sight, [
      [origin, origin.clone().add(reach)],
      [origin, origin.clone().sub(reach)],
    ]);
    return <path key={axis} className={`rail axis-${axis}`} d={d} />;
  });
}

export function Gizmo({ sight }: { sight: Sight }): ReactNode {
  const { tool, space, pieces } = useViewport();
  const operation = tool in VERBS ? (tool as Operation) : undefined;
  const frame = operation && gizmoFrame(pieces.selected, operation, space, sight);
  const centre = frame && sight.project(frame.origin);
  const Parts = operation === 'rotate' ? Rings : Arms;
  return (
    <>
      <Rails sight={sight} />
      {operation && frame && centre && (
        <g className="gizmo" transform={translation(centre)}>
          <Parts {...{ operation, frame, sight }} />
        </g>
      )}
    </>
  );
}
