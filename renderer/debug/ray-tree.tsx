import { ChevronRight, Lightbulb } from 'lucide-react';
import { type CSSProperties, type KeyboardEvent, memo, type ReactNode, useCallback, useId, useMemo } from 'react';
import { type CapturedEvent, isRayEvent } from '../../engine/inspect/capture.ts';
import { formatMask, formatNumber, formatValue, summarise } from '../../engine/inspect/format.ts';
import { useStore } from '../app/store.ts';
import { VirtualList } from '../controls/virtual-list.tsx';
import { type FollowedField, historyOf } from './fields.ts';
import { Notes, PickFields, Waiting } from './pick-header.tsx';
import { currentTimeline, setCollapsed, useDebug } from './state.ts';
import { selectEvent } from './stepping.ts';
import { isShadowRay, type Step, type Timeline, visibleEvents } from './timeline.ts';
import { describeEvent, describeFlags, KINDS, kindOf } from './wording.ts';
import './ray-tree.css';

const ROW_HEIGHT = { ray: 37, other: 22 };
const PAGE_ROWS = 15;

export function RayTree(): ReactNode {
  const timeline = useStore(currentTimeline);
  const isCapturing = useDebug((state) => state.isCapturing);
  return (
    <div className="panel column ray-tree" aria-busy={isCapturing}>
      <PickFields />
      <Notes />
      {timeline ? <Tree timeline={timeline} /> : <Waiting />}
    </div>
  );
}

function Tree({ timeline }: { timeline: Timeline }): ReactNode {
  const step = useStore((state) => state.step);
  const hints = useStore((state) => state.capture?.hints);
  const depthLimit = useStore((state) => state.pipeline?.maxRecursionDepth);
  const collapsed = useDebug((state) => state.collapsed);
  const followed = useDebug((state) => state.followed);
  return (
    <EventTree
      label="Ray tree"
      {...{ timeline, step, hints, depthLimit, collapsed, followed, selectEvent, setCollapsed }}
    />
  );
}

interface TreeActions {
  selectEvent(event: number): void;
  setCollapsed(events: readonly number[], isCollapsed: boolean): void;
}

interface TreeProps extends TreeActions {
  label: string;
  timeline: Timeline;
  step?: Step;
  hints?: readonly { event: number }[];
  depthLimit?: number;
  collapsed: ReadonlySet<number>;
  followed?: FollowedField;
}

export function EventTree(props: TreeProps): ReactNode {
  const { label, timeline, step, hints, depthLimit, collapsed, followed, selectEvent, setCollapsed } = props;
  const { events, nodes, levels } = timeline;
  const rows = useMemo(() => visibleEvents(timeline, collapsed), [timeline, collapsed]);
  const rowHeight = useCallback(
    (row: number) => ROW_HEIGHT[isRayEvent(events[rows[row]]) ? 'ray' : 'other'],
    [events, rows],
  );
  const changes = useMemo(() => {
    const moments = followed ? historyOf(timeline, followed).filter(({ phase }) => phase === 'leave') : [];
    return new Map(moments.map(({ event, value }) => [event, `${followed?.field.path} to ${formatValue(value)}`]));
  }, [timeline, followed]);
  const current = step ? rows.indexOf(step.event) : -1;
  const id = useId();

  function onKeyDown(event: KeyboardEvent): void {
    if (!step || event.altKey) return;
    const { children } = nodes[step.event];
    const isOpen = children.length > 0 && !collapsed.has(step.event);
    const moves = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: PAGE_ROWS,
      PageUp: -PAGE_ROWS,
      End: rows.length,
      Home: -current,
    };
    const move = moves[event.key as keyof typeof moves];
    if (move !== undefined) selectEvent(rows[Math.max(0, Math.min(rows.length - 1, current + move))]);
    else if (event.key === 'ArrowRight' && isOpen) selectEvent(children[0]);
    else if (event.key === 'ArrowRight') setCollapsed([step.event], false);
    else if (event.key === 'ArrowLeft' && isOpen) setCollapsed([step.event], true);
    else if (event.key === 'ArrowLeft') selectEvent(events[step.event].parent ?? 0);
    else return;
    event.preventDefault();
  }

  return (
    <VirtualList
      role="tree"
      aria-label={label}
      aria-activedescendant={step && `${id}${step.event}`}
      tabIndex={0}
      style={{ '--levels': levels } as CSSProperties}
      count={rows.length}
      rowHeight={rowHeight}
      current={current}
      onKeyDown={onKeyDown}
    >
      {(row, { top, height }) => {
        const index = rows[row];
        return (
          <Row
            key={index}
            id={`${id}${index}`}
            {...{ timeline, index, top, height, selectEvent, setCollapsed }}
            isSelected={row === current}
            isCollapsed={collapsed.has(index)}
            isAtLimit={depthLimit !== 1 && events[index].kind === 'trace' && nodes[index].traceDepth === depthLimit}
            hasHint={hints?.some(({ event }) => event === index)}
            change={changes.get(index)}
          />
        );
      }}
    </VirtualList>
  );
}

interface RowProps extends TreeActions, Pick<CSSProperties, 'top' | 'height'> {
  id: string;
  timeline: Timeline;
  index: number;
  isSelected: boolean;
  isCollapsed: boolean;
  isAtLimit: boolean;
  hasHint?: boolean;
  /** What it does to the followed field. */
  change?: string;
}

const Row = memo(function Row(props: RowProps): ReactNode {
  const { id, timeline, index, top, height, isSelected, isCollapsed, isAtLimit, hasHint, change } = props;
  const { selectEvent, setCollapsed } = props;
  const [event, { children, level, position, traceDepth }] = [timeline.events[index], timeline.nodes[index]];
  const { icon: Icon, tone } = KINDS[event.kind];
  const depth = `depth ${traceDepth}${isAtLimit ? ', the limit' : ''}`;
  const details = isRayEvent(event)
    ? [
        isShadowRay(event) && 'shadow ray',
        event.kind === 'trace' && depth,
        `mask ${formatMask(event.mask)}`,
        describeFlags(event.flags),
      ].filter(Boolean)
    : [];
  const path = isRayEvent(event) ? event.path : undefined;
  const label = [describeEvent(timeline, index), path && `path ${path}`, ...details, change && `changes ${change}`]
    .filter(Boolean)
    .join('; ');
  const toggle = (): void => {
    selectEvent(index);
    setCollapsed([index], !isCollapsed);
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the tree takes the keys
    <div
      id={id}
      role="treeitem"
      tabIndex={-1}
      aria-label={label}
      aria-selected={isSelected}
      aria-expanded={children.length > 0 ? !isCollapsed : undefined}
      aria-level={level + 1}
      aria-posinset={position}
      aria-setsize={event.parent === null ? 1 : timeline.nodes[event.parent].children.length}
      className="event"
      style={{ top, height, '--level': level } as CSSProperties}
      title={label}
      onClick={({ target }) => ((target as Element).closest('.twisty') ? toggle() : selectEvent(index))}
      onDoubleClick={({ target }) => (target as Element).closest('.twisty') || toggle()}
      // The row itself is unmounted when it scrolls away.
      onFocus={({ currentTarget }) => currentTarget.closest<HTMLElement>('[role=tree]')?.focus()}
    >
      <span className="twisty">{children.length > 0 && <ChevronRight />}</span>
      <Icon className={tone} />
      <span className="row">
        <b className={tone}>{kindOf(timeline, index)}</b>
        <Summary event={event} />
        {hasHint && <Lightbulb className="warning" />}
        {change && <span className="change-mark" />}
      </span>
      {path !== undefined && (
        <small className="row muted">
          <span className="badge clip" title="Its path back to the eye E, by diffuse bounces D and specular ones S">
            {path}
          </span>
          <span className="clip">{details.join(' · ')}</span>
        </small>
      )}
    </div>
  );
});

/** In a narrow panel the object's name gives way, and the outcome stays. Its t tells an accepted candidate from others. */
function Summary({ event }: { event: CapturedEvent }): ReactNode {
  const hit = event.kind === 'candidate' ? event.hit : isRayEvent(event) ? event.outcome?.hit : undefined;
  const text = summarise(event);
  if (event.kind === 'light' && event.isFiltered) {
    return (
      <>
        <s className="clip muted">
          {event.path} {formatValue(event.radiance)}
        </s>
        <span className="muted outcome">filtered out</span>
      </>
    );
  }
  if (!hit) return <span className="clip">{text}</span>;
  const hasDistance = event.kind !== 'candidate' || (event.accepted && hit.triangle);
  return (
    <>
      <span className="clip">{isRayEvent(event) ? `hits ${hit.object}` : hit.object}</span>
      <span className="muted numbers outcome">
        {hasDistance ? `t = ${formatNumber(hit.t)}` : text.slice(text.lastIndexOf(': ') + 2)}
      </span>
    </>
  );
}
