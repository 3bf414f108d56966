import { Handle, type Node, type NodeProps, Position } from '@xyflow/react';
import { CircleAlert, SlidersHorizontal } from 'lucide-react';
import { createContext, memo, type ReactNode, useContext } from 'react';
import { showPanel, useStore } from '../app/store.ts';
import { isInspectable } from './inspector/inspector.tsx';
import { HEADER_HEIGHT, ROW_HEIGHT } from './layout.ts';
import type { GraphNode, Row } from './model.ts';
import { inspect, openSource } from './state.ts';
import { sentence, toneOf } from './wording.ts';
import './nodes.css';

export type FlowNode = Node<{ node: GraphNode; makesCalls: boolean }>;

/** While an edge is dragged, the nodes that would take it. */
export const Candidates = createContext<ReadonlySet<string> | undefined>(undefined);

const SOCKET_TONES = { hit: toneOf('closest_hit'), miss: toneOf('miss'), callable: toneOf('callable') };
const AT_HEADER = { top: HEADER_HEIGHT / 2 };
const atRow = (index: number) => ({ top: HEADER_HEIGHT + 2 + (index + 0.5) * ROW_HEIGHT });

/** What Enter, or a node's own button, does. */
export function activate(node: GraphNode): void {
  if (isInspectable(node)) inspect(node.id);
  else if (node.subject.kind === 'scene') showPanel('culling');
  else if (node.subject.kind === 'record') showPanel('table');
}

function useNodeClass({ id, tone, problem, isIdle, rows, members }: GraphNode): string {
  const isCurrent = useStore(
    ({ graphMarks: { current } }) => current === id || rows.some((row) => row.id && row.id === current),
  );
  const candidates = useContext(Candidates);
  const fit = candidates && !members && (candidates.has(id) ? 'takes-edge' : 'refuses-edge');
  return [tone, problem && 'has-problem', isIdle && 'idle', isCurrent && 'current', fit].filter(Boolean).join(' ');
}

function Figure({ id }: { id?: string }): ReactNode {
  const figure = useStore(({ graphMarks }) => id && graphMarks.figures?.[id]);
  return figure ? <span className="graph-figure numbers">{figure}</span> : null;
}

function WholeNode({ data: { node, makesCalls }, isConnectable }: NodeProps<FlowNode>): ReactNode {
  const { id, subject, column, title, caption, rows, problem } = node;
  const maskRow = rows.findIndex(({ label }) => label === 'mask');
  const isFirstStage = column === 0 && subject.kind === 'stage';
  return (
    <div className={`graph-node ${useNodeClass(node)}`} title={problem && sentence(problem)}>
      <header>
        {problem && <CircleAlert className="error" />}
        <b className="clip" title={title}>
          {title}
        </b>
        <span className="clip caption" title={caption}>
          {caption}
        </span>
        {(isInspectable(node) || subject.kind === 'scene') && (
          <button
            type="button"
            className="nodrag"
            tabIndex={-1}
            aria-label={`Edit ${node.label}`}
            title="Edit (Enter)"
            onClick={() => activate(node)}
          >
            <SlidersHorizontal />
          </button>
        )}
      </header>
      <Figure id={id} />
      {[...rows.entries()].map(([i, row]) => (
        <NodeRow key={i} row={row} node={node} />
      ))}
      {column > 0 && (
        <Handle
          id="in"
          type="target"
          position={Position.Left}
          style={AT_HEADER}
          isConnectable={isConnectable && column === 2}
        />
      )}
      {maskRow >= 0 && (
        <Handle
          id="scene"
          type="target"
          position={Position.Left}
          style={atRow(maskRow)}
          className="minor"
          isConnectable={false}
        />
      )}
      {subject.kind === 'film' && <Handle id="in" type="target" position={Position.Top} isConnectable={false} />}
      {isFirstStage && <Handle id="film" type="source" position={Position.Bottom} isConnectable={false} />}
      {subject.kind === 'scene' && (
        <Handle
          id="scene"
          type="source"
          position={Position.Right}
          style={AT_HEADER}
          className="minor"
          isConnectable={false}
        />
      )}
      {(isFirstStage || column === 2) && (
        <Handle
          id="makes"
          type="source"
          position={Position.Right}
          style={AT_HEADER}
          className={makesCalls ? '' : 'absent'}
          isConnectable={false}
        />
      )}
      {[...rows.entries()].map(
        ([i, { socket }]) =>
          socket && (
            <Handle
              key={socket}
              id={socket}
              type="source"
              position={Position.Right}
              style={atRow(i)}
              className={SOCKET_TONES[socket]}
              isConnectable={isConnectable}
              title={`Drag to choose the ${socket} record`}
            />
          ),
      )}
    </div>
  );
}

function NodeRow({
  row: { label, value, tone = '', id, place, isComputed },
  node,
}: {
  row: Row;
  node: GraphNode;
}): ReactNode {
  const isCurrent = useStore(({ graphMarks }) => id !== undefined && graphMarks.current === id);
  return (
    <div className="graph-row" aria-current={isCurrent || undefined} data-stage={id}>
      {label && <span className="muted">{label}</span>}
      {isComputed && place ? (
        <button
          type="button"
          className="computed clip nodrag"
          tabIndex={-1}
          title={`The ${label} argument of ${node.title} is no constant. Open the source`}
          onClick={() => openSource(place)}
        >
          {value}
        </button>
      ) : (
        <span className={`clip value ${tone}`} title={value}>
          {value}
        </span>
      )}
      <Figure id={id} />
    </div>
  );
}

/** One of many in a frame: its name, and a dot for each stage of a hit group. */
function MemberNode({ data: { node } }: NodeProps<FlowNode>): ReactNode {
  const details = node.rows.map(({ label, value }) => `${label} ${value}`);
  return (
    <div className={`graph-member ${useNodeClass(node)}`} title={[node.title, ...details].join('\n')}>
      <span className="clip">{node.title}</span>
      <Figure id={node.id} />
      {node.rows.map(({ id, tone }) => id && <i key={id} className={tone} />)}
    </div>
  );
}

/** A node's position is among its props, but what it shows does not depend on that. */
const looksSame = (a: NodeProps<FlowNode>, b: NodeProps<FlowNode>): boolean =>
  a.data === b.data && a.isConnectable === b.isConnectable;

export const NODE_TYPES = { whole: memo(WholeNode, looksSame), member: memo(MemberNode, looksSame) };
