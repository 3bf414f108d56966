import { Background, type FinalConnectionState, type NodeChangeset, ReactFlow, useViewportStore } from '@xyflow/react';
import { type KeyboardEvent, type MouseEvent, type ReactNode, useMemo, useRef, useState } from 'react';
import { useSettings, useStore } from '../app/store.ts';
import { EDGE_TYPES } from './edges.tsx';
import { canConnect, connect } from './edits/calls.ts';
import { pinNodes } from './edits/positions.ts';
import { flowEdges, flowNodes } from './flow.ts';
import { deleteNode, Inspector } from './inspector/inspector.tsx';
import { layOut } from './layout.ts';
import { everyNode, type GraphModel, type GraphNode, type Table } from './model.ts';
import { activate, Candidates, type FlowNode, NODE_TYPES } from './nodes.tsx';
import type { Snapshot } from './outline.ts';
import { fitGraph, openSource, useGraph } from './state.ts';
import { MIN_ZOOM, READABLE_ZOOM, useFit } from './use-fit.ts';

const KEY_HELP =
  'Enter edits this node, Shift+Enter opens its source and Delete removes it. Space selects it, and then the arrows move it.';
const ARIA_LABELS = { 'node.a11yDescription.default': KEY_HELP, 'node.a11yDescription.keyboardDisabled': KEY_HELP };
const PRO_OPTIONS = { hideAttribution: true };

interface Props {
  model: GraphModel;
  snapshot: Snapshot;
  isStale: boolean;
}

const idAt = (element: Element | null): string => element?.closest<HTMLElement>('.react-flow__node')?.dataset.id ?? '';

// React Flow hands these to every node or edge, so a new function on each move of a drag would render them all.
function openNode({ target }: MouseEvent, { data: { node } }: FlowNode): void {
  const stage = (target as Element).closest<HTMLElement>('[data-stage]')?.dataset.stage;
  const place = node.rows.find(({ id }) => id && id === stage)?.place ?? node.place;
  if (place) openSource(place);
  else activate(node);
}

function editNode(event: MouseEvent, { data }: FlowNode): void {
  event.preventDefault();
  activate(data.node);
}

/** Edges follow from the source, so both kinds of drag end in `endConnection`. */
const allowReconnection = (): void => {};

export function Canvas({ model, snapshot, isStale }: Props): ReactNode {
  const theme = useSettings((settings) => settings.theme);
  const pins = useStore((state) => state.project?.document.graph?.positions);
  const byId = useMemo(() => new Map(everyNode(model).map((node) => [node.id, node])), [model]);
  const places = useMemo(() => layOut(model), [model]);
  const derived = useMemo(() => flowNodes(model, places, pins), [model, places, pins]);
  const edges = useMemo(() => flowEdges(model), [model]);

  // React Flow's own facts, which are the selection, sizes and a drag in progress, are laid over the derived nodes.
  const [state, setState] = useState({ derived, nodes: derived });
  if (state.derived !== derived) {
    const old = new Map(state.nodes.map((node) => [node.id, node]));
    const nodes = derived.map((node) => {
      const { selected, measured, dragging, position } = old.get(node.id) ?? node;
      return { ...node, selected, measured, dragging, position: dragging ? position : node.position };
    });
    setState({ derived, nodes });
  }
  const changeNodes = (changes: NodeChangeset<FlowNode>): void => {
    setState((last) => ({ ...last, nodes: changes.applyTo(last.nodes) }));
    const dropped = changes.getByType('position').filter(({ dragging }) => !dragging);
    if (dropped.length > 0) pinNodes(dropped);
  };

  const panel = useRef<HTMLDivElement>(null);
  const stopFitting = useFit(
    panel,
    derived,
    useMemo(() => JSON.stringify([...places]), [places]),
  );
  const isFar = useViewportStore(({ transform: [, , zoom] }) => zoom < READABLE_ZOOM);
  const [candidates, setCandidates] = useState<Set<string>>();

  /** The socket whose edge is in the user's hand: the one grabbed, or the one that the grabbed input is fed from. */
  function draggedSocket(id: string | null | undefined, handle: string | null | undefined) {
    if (id && handle && handle !== 'in') return { call: id, socket: handle as Table };
    const feeding = model.edges.filter(({ target }) => target === id);
    const edge = feeding.find(({ problem }) => problem) ?? (feeding.length === 1 ? feeding[0] : undefined);
    return edge && { call: edge.source, socket: edge.role as Table };
  }

  function endConnection(
    event: globalThis.MouseEvent | TouchEvent,
    { fromHandle, toNode }: FinalConnectionState,
  ): void {
    setCandidates(undefined);
    const { clientX, clientY } = 'changedTouches' in event ? event.changedTouches[0] : event;
    const from = byId.get(fromHandle?.nodeId ?? '');
    const to = byId.get(idAt(document.elementFromPoint(clientX, clientY))) ?? byId.get(toNode?.id ?? '');
    if (!from || !to || to === from) return;
    if (from.column === 2 && to.subject.kind === 'call') {
      connect(to.id, socketFor(from), from.subject);
      return;
    }
    const dragged = draggedSocket(from.id, fromHandle?.id);
    if (dragged) connect(dragged.call, dragged.socket, to.subject);
    else useGraph.setState({ notice: { message: 'Drag from the socket of the call that you mean.', isRefusal: true } });
  }

  function pressKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const node = byId.get(idAt(event.target as Element));
    if (event.key === 'f') fitGraph();
    else if (event.key === 'A' && !isStale) useGraph.setState({ isAdding: true });
    else if (!node) return;
    else if (event.key === 'Enter' && event.shiftKey && node.place) openSource(node.place);
    else if (event.key === 'Enter' || event.key === 'F2') activate(node);
    else if (event.key === 'Delete' || event.key === 'Backspace') deleteNode(node);
    else return;
    event.preventDefault();
  }

  return (
    <div ref={panel} className={`graph-canvas ${isStale ? 'stale' : ''} ${isFar ? 'far' : ''}`}>
      <Candidates value={candidates}>
        <ReactFlow
          aria-label="Stage graph"
          tabIndex={-1}
          nodes={state.nodes}
          edges={edges}
          nodeTypes={NODE_TYPES}
          edgeTypes={EDGE_TYPES}
          forceColorMode={theme}
          ariaLabelConfig={ARIA_LABELS}
          proOptions={PRO_OPTIONS}
          minZoom={MIN_ZOOM}
          deleteKeyCode={null}
          zoomOnDoubleClick={false}
          connectOnClick={false}
          edgesFocusable={false}
          nodesConnectable={!isStale}
          reconnectRadius={16}
          onNodesChange={changeNodes}
          onMove={(event) => event && stopFitting()}
          onKeyDown={pressKey}
          onNodeDoubleClick={openNode}
          onNodeContextMenu={editNode}
          onConnectStart={(_, { nodeId, handleId }) => {
            const dragged = draggedSocket(nodeId, handleId);
            const takes = ({ subject }: GraphNode) =>
              dragged && canConnect(snapshot, dragged.call, dragged.socket, subject);
            setCandidates(dragged && new Set([...byId.values()].filter(takes).map(({ id }) => id)));
          }}
          onReconnect={isStale ? undefined : allowReconnection}
          onConnectEnd={endConnection}
        >
          <Background gap={18} />
        </ReactFlow>
      </Candidates>
      <Inspector nodes={byId} snapshot={snapshot} isStale={isStale} />
    </div>
  );
}

function socketFor({ subject }: GraphNode): Table {
  const kind = subject.kind === 'stage' ? subject.stage.kind : undefined;
  return kind === 'miss' || kind === 'callable' ? kind : 'hit';
}
