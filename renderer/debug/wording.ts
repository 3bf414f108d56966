import {
  Box,
  CircleDashed,
  CircleDot,
  CircleX,
  Cloud,
  CornerUpRight,
  Crosshair,
  Eye,
  Filter,
  type LucideIcon,
  MessageSquareText,
  MoveUpRight,
  Parentheses,
  ScanSearch,
  SquareFunction,
  Sun,
  TriangleAlert,
} from 'lucide-react';
import { type CapturedEvent, isStageEvent } from '../../engine/inspect/capture.ts';
import { flagNames, summarise } from '../../engine/inspect/format.ts';
import { count } from '../controls/format.ts';
import type { Step, Timeline } from './timeline.ts';

/** Each kind has a word and a shape besides its colour, which `tone` gives as classes. */
export const KINDS: Record<CapturedEvent['kind'], { label: string; icon: LucideIcon; tone: string }> = {
  'ray-generation': { label: 'Ray generation', icon: Eye, tone: 'stage ray-generation' },
  intersection: { label: 'Intersection', icon: Box, tone: 'stage intersection' },
  'any-hit': { label: 'Any-hit', icon: Filter, tone: 'stage any-hit' },
  'closest-hit': { label: 'Closest-hit', icon: CircleDot, tone: 'stage closest-hit' },
  miss: { label: 'Miss', icon: Cloud, tone: 'stage miss' },
  callable: { label: 'Callable', icon: SquareFunction, tone: 'stage callable' },
  trace: { label: 'Ray', icon: MoveUpRight, tone: 'plain' },
  query: { label: 'Query', icon: ScanSearch, tone: 'plain' },
  call: { label: 'Call', icon: Parentheses, tone: 'plain' },
  candidate: { label: 'Candidate', icon: CircleDashed, tone: 'muted' },
  report: { label: 'Report', icon: Crosshair, tone: 'muted' },
  print: { label: 'Print', icon: MessageSquareText, tone: 'accent' },
  assert: { label: 'Assert', icon: TriangleAlert, tone: 'error' },
  fault: { label: 'Fault', icon: CircleX, tone: 'error' },
  bounce: { label: 'Bounce', icon: CornerUpRight, tone: 'muted' },
  light: { label: 'Light', icon: Sun, tone: 'muted' },
};

/** "Ray 2", or "Closest-hit" */
export function kindOf({ events, nodes }: Timeline, index: number): string {
  const { label } = KINDS[events[index].kind];
  const { rayNumber } = nodes[index];
  return rayNumber ? `${label} ${count(rayNumber)}` : label;
}

/** "Ray 2", or "Closest-hit shade" */
export function nameOf(timeline: Timeline, index: number): string {
  const event = timeline.events[index];
  return `${kindOf(timeline, index)}${isStageEvent(event) ? ` ${event.shader}` : ''}`;
}

export const describeEvent = (timeline: Timeline, index: number): string =>
  `${kindOf(timeline, index)} ${summarise(timeline.events[index])}`;

export const describeStep = (timeline: Timeline, { event, phase }: Step): string =>
  phase === 'leave' ? `After ${nameOf(timeline, event)}` : nameOf(timeline, event);

export const describeFlags = (flags: number): string =>
  flagNames(flags)
    .map((name) =>
      name
        .replace(/_(AND_END_SEARCH|SHADER|PRIMITIVES)$/, '')
        .replaceAll('_', ' ')
        .toLowerCase(),
    )
    .join(', ') || 'no flags';
