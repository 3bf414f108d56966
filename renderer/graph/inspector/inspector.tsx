import { Popover } from '@base-ui/react/popover';
import { Code, Trash2, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { IconButton } from '../../controls/icon-button.tsx';
import { deleteGroup } from '../edits/groups.ts';
import { deleteStage } from '../edits/stages.ts';
import type { GraphNode } from '../model.ts';
import type { Snapshot } from '../outline.ts';
import { inspect, openSource, useGraph } from '../state.ts';
import { sentence } from '../wording.ts';
import { CallInspector } from './call-inspector.tsx';
import { GroupInspector } from './group-inspector.tsx';
import { EditNotice } from './parts.tsx';
import { StageInspector } from './stage-inspector.tsx';
import './inspector.css';

export const isInspectable = ({ subject: { kind } }: GraphNode): boolean =>
  kind === 'call' || kind === 'stage' || kind === 'group';

export function deleteNode({ subject }: GraphNode): void {
  const isGone =
    (subject.kind === 'stage' && deleteStage(subject.stage.name)) ||
    (subject.kind === 'group' && deleteGroup(subject.name));
  if (isGone) useGraph.setState({ inspected: undefined });
}

export const elementOf = (id: string): HTMLElement | null =>
  document.querySelector(`.react-flow__node[data-id="${CSS.escape(id)}"]`);

interface Props {
  nodes: ReadonlyMap<string, GraphNode>;
  snapshot: Snapshot;
  isStale: boolean;
}

/** It floats beside its node at full size, however small the panel or the zoom. */
export function Inspector({ nodes, snapshot, isStale }: Props): ReactNode {
  const id = useGraph((state) => state.inspected);
  // A renamed node arrives a moment after its new id, and the inspector stays as it is meanwhile.
  const shown = useRef<{ node: GraphNode; rect: DOMRect }>(undefined);
  const [found, element] = id === undefined ? [] : [nodes.get(id), elementOf(id)];
  if (found && (element || shown.current)) {
    shown.current = { node: found, rect: element?.getBoundingClientRect() ?? (shown.current?.rect as DOMRect) };
  }
  useEffect(() => () => inspect(), []);
  if (id === undefined || !shown.current) return null;
  const { node, rect } = shown.current;
  const { subject, place, problem } = node;
  return (
    <Popover.Root open onOpenChange={() => inspect()}>
      <Popover.Portal>
        <Popover.Positioner
          className="menu-positioner"
          anchor={{ getBoundingClientRect: () => rect }}
          side={node.column === 2 ? 'right' : 'left'}
          sideOffset={10}
          collisionPadding={8}
        >
          <Popover.Popup className="inspector raised" finalFocus={() => elementOf(node.id) ?? true}>
            <header className="row">
              <Popover.Title className="clip spacer">{node.label}</Popover.Title>
            </header>
            {problem && <p className="error problem">{sentence(problem)}</p>}
            <fieldset disabled={isStale}>
              {subject.kind === 'call' && <CallInspector call={subject.call} snapshot={snapshot} />}
              {subject.kind === 'stage' && <StageInspector stage={subject.stage} snapshot={snapshot} />}
              {subject.kind === 'group' && <GroupInspector name={subject.name} snapshot={snapshot} />}
            </fieldset>
            <div className="row tight actions">
              {place && <IconButton icon={Code} label="Open source" onClick={() => openSource(place)} />}
              {subject.kind !== 'call' && (
                <IconButton icon={Trash2} label="Delete" disabled={isStale} onClick={() => deleteNode(node)} />
              )}
              <IconButton icon={X} label="Close" onClick={() => inspect()} />
            </div>
            <EditNotice />
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  );
}
