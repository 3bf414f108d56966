import {
  BaseEdge,
  type Edge,
  EdgeLabelRenderer,
  type EdgeProps,
  getBezierPath,
  Position,
  useNodes,
} from '@xyflow/react';
import type { ReactNode } from 'react';
import { LABEL_WIDTH } from './layout.ts';
import type { GraphEdge } from './model.ts';
import { SIZE_RULES, sentence, sizesOf } from './wording.ts';
import './edges.css';

/** Edges into one node with one payload share a label. `labelSlot` is its place among that node's labels. */
export type FlowEdge = Edge<{ edge: GraphEdge; labelSlot?: number; lane: number }>;

const LABEL_HEIGHT = 28;
const [CLEARANCE, LANE_GAP, CORNER] = [14, 5, 8];

function ForwardEdge(props: EdgeProps<FlowEdge>): ReactNode {
  const { targetX, targetY, sourceX, data } = props;
  const { edge, labelSlot } = data as NonNullable<typeof data>;
  // The last stretch is level, to carry the label.
  const hasRoom = edge.payload && targetX - sourceX > LABEL_WIDTH;
  const [curve] = getBezierPath({ ...props, targetX: targetX - (hasRoom ? LABEL_WIDTH : 0) });
  const top = targetY - LABEL_HEIGHT / 2 + (labelSlot ?? 0) * LABEL_HEIGHT;
  return (
    <>
      <BaseEdge path={`${curve} L${targetX},${targetY}`} />
      {edge.payload && labelSlot !== undefined && (
        <EdgeLabelRenderer>
          <div
            className={`graph-label ${edge.problem ? 'error' : ''}`}
            style={{ width: LABEL_WIDTH, transform: `translate(${targetX - LABEL_WIDTH}px, ${top}px)` }}
            title={edge.problem ? sentence(edge.problem) : SIZE_RULES}
          >
            <b className="clip">{edge.payload.name}</b>
            <span className="clip numbers">{sizesOf(edge.payload)}</span>
          </div>
        </EdgeLabelRenderer>
      )}
    </>
  );
}

/** From a stage that the table holds back to a call that it makes, round the underside of all between them. */
function ReturningEdge(props: EdgeProps<FlowEdge>): ReactNode {
  const { sourceX, sourceY, targetX, targetY, data } = props;
  const nodes = useNodes().filter(({ parentId }) => !parentId);
  if (targetX > sourceX) return <BaseEdge path={getBezierPath({ ...props, targetPosition: Position.Left })[0]} />;
  const between = nodes.filter(({ position: { x }, width = 0 }) => x < sourceX && x + width > targetX);
  const margin = CLEARANCE + LANE_GAP * (data?.lane ?? 0);
  const right = Math.max(...between.map(({ position, width = 0 }) => position.x + width), sourceX) + margin;
  const bottom = Math.max(...between.map(({ position, height = 0 }) => position.y + height), sourceY, targetY) + margin;
  const left = targetX - Math.min(margin, 2 * CLEARANCE);
  const r = CORNER;
  const path = [
    `M${sourceX},${sourceY} H${right - r} q${r},0 ${r},${r}`,
    `V${bottom - r} q0,${r} ${-r},${r}`,
    `H${left + r} q${-r},0 ${-r},${-r}`,
    `V${targetY + r} q0,${-r} ${r},${-r} H${targetX}`,
  ];
  return (
    <>
      <BaseEdge path={path.join(' ')} />
      <path className="graph-arrow" d={`M${(left + right) / 2},${bottom} l8,-4 v8 z`} />
    </>
  );
}

export const EDGE_TYPES = { forward: ForwardEdge, returning: ReturningEdge };
