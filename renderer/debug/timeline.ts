/** A capture's events as a tree, and as the stops that stepping passes through. */
import { RayFlag } from '../../engine/compiler/lower/targets.ts';
import { type CapturedEvent, enclosing, isRayEvent, type Passing } from '../../engine/inspect/capture.ts';

export interface Step {
  event: number;
  phase: 'enter' | 'leave';
}

export interface EventNode {
  children: number[];
  /** In the tree, from 0, and among its siblings, from 1. */
  level: number;
  position: number;
  /** How many trace calls it is inside of, itself included. */
  traceDepth: number;
  /** Counts the rays from 1. Absent for other events. */
  rayNumber?: number;
  /** Its first stop, and the last that belongs to it. */
  start: number;
  end: number;
}

export interface Timeline {
  events: readonly CapturedEvent[];
  nodes: EventNode[];
  stops: Step[];
  levels: number;
  rays: number;
}

export type Stride = 'into' | 'over' | 'out';

export const isShadowRay = ({ flags }: { flags: number }): boolean =>
  (flags & (RayFlag.acceptFirstHit | RayFlag.skipClosestHit)) !== 0;

/** Stages and the calls that run them. Each has a second stop, where it is left. */
export const isPassing = (event: CapturedEvent): event is CapturedEvent & Passing => 'payloadBefore' in event;

const timelines = new WeakMap<readonly CapturedEvent[], Timeline>();

export function timelineOf(events: readonly CapturedEvent[]): Timeline {
  const timeline = timelines.get(events) ?? makeTimeline(events);
  timelines.set(events, timeline);
  return timeline;
}

function makeTimeline(events: readonly CapturedEvent[]): Timeline {
  const timeline: Timeline = { events, nodes: [], stops: [], levels: 0, rays: 0 };
  const { nodes, stops } = timeline;
  const open: number[] = [];
  function closeUpTo(holder: number | null): void {
    while (open.length > 0 && open.at(-1) !== holder) {
      const event = open.pop() as number;
      if (isPassing(events[event])) stops.push({ event, phase: 'leave' });
      nodes[event].end = stops.length - 1;
    }
  }
  for (const [index, event] of events.entries()) {
    const { parent } = event;
    // The stage goes on between a query's candidates, so a query holds nothing open.
    const isOfQuery = parent !== null && events[parent].kind === 'query';
    closeUpTo(isOfQuery ? events[parent].parent : parent);
    const above = parent === null ? undefined : nodes[parent];
    const start = stops.push({ event: index, phase: 'enter' }) - 1;
    if (above && isOfQuery) above.end = start;
    nodes.push({
      children: [],
      level: above ? above.level + 1 : 0,
      position: above?.children.push(index) ?? 1,
      traceDepth: (above?.traceDepth ?? 0) + Number(event.kind === 'trace'),
      rayNumber: isRayEvent(event) ? ++timeline.rays : undefined,
      start,
      end: start,
    });
    timeline.levels = Math.max(timeline.levels, nodes[index].level + 1);
    if (event.kind !== 'query') open.push(index);
  }
  closeUpTo(null);
  return timeline;
}

export const stopOf = ({ nodes }: Timeline, { event, phase }: Step): number =>
  nodes[event][phase === 'enter' ? 'start' : 'end'];

/** Undefined where there is nowhere to go. */
export function stepFrom(timeline: Timeline, from: Step, stride: Stride, isBackwards: boolean): Step | undefined {
  const { events, nodes, stops } = timeline;
  const [node, { parent }] = [nodes[from.event], events[from.event]];
  if (stride === 'into') return stops[stopOf(timeline, from) + (isBackwards ? -1 : 1)];
  if (stride === 'out') {
    const holder = isBackwards ? parent : enclosing(events, parent, isPassing)?.index;
    return typeof holder === 'number' ? { event: holder, phase: isBackwards ? 'enter' : 'leave' } : undefined;
  }
  if (!isBackwards) return stops[node.end + 1] ?? (from.phase === 'enter' ? stops[node.end] : undefined);
  if (from.phase === 'leave') return stops[node.start];
  return parent === null ? undefined : { event: nodes[parent].children[node.position - 2] ?? parent, phase: 'enter' };
}

/** The events that show in the tree, from the top. */
export function visibleEvents({ nodes }: Timeline, collapsed: ReadonlySet<number>): number[] {
  const rows: number[] = [];
  const visit = (event: number): void => {
    rows.push(event);
    if (!collapsed.has(event)) nodes[event].children.forEach(visit);
  };
  if (nodes.length > 0) visit(0);
  return rows;
}
