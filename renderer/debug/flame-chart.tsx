import { memo, type ReactNode } from 'react';
import { groupBy } from '../../engine/scene/records.ts';
import { historyOf } from './fields.ts';
import { useDebug } from './state.ts';
import { stopOf, type Timeline } from './timeline.ts';
import { KINDS } from './wording.ts';

/** Bars snap to this many columns, so that a long capture costs no more to draw than a short one. */
const COLUMNS = 1200;
/** Beyond this many stops, gaps between bars would hide the bars. */
const MAX_SPACED_STOPS = 300;
const DOT_COLUMNS = 4;
const MIN_ROWS = 4;

interface Bar {
  level: number;
  left: number;
  right: number;
}

/** Time runs to the right, and calls go down. Dots mark where the followed field changes. */
export const FlameChart = memo(function FlameChart({ timeline }: { timeline: Timeline }): ReactNode {
  const { events, nodes, stops, levels } = timeline;
  const followed = useDebug((state) => state.followed);
  const columnOf = (stop: number): number => (COLUMNS * stop) / stops.length;
  const gap = stops.length > MAX_SPACED_STOPS ? 0 : 1;
  const rows = Math.max(levels, MIN_ROWS);

  function pathOf(group: number[]): string {
    const bars: Bar[] = [];
    const lastOnLevel: Bar[] = [];
    for (const index of group) {
      const { start, end, level } = nodes[index];
      const bar = { level, left: Math.floor(columnOf(start)) + gap, right: Math.ceil(columnOf(end + 1)) - gap };
      const last = lastOnLevel[level];
      if (last && last.right >= bar.left) last.right = bar.right;
      else {
        bars.push(bar);
        lastOnLevel[level] = bar;
      }
    }
    return bars.map(({ level, left, right }) => `M${left} ${level}H${right}v.85H${left}z`).join('');
  }

  const changes = followed ? historyOf(timeline, followed).filter(({ phase }) => phase === 'leave') : [];
  const dots = new Set(changes.map((moment) => Math.round(columnOf(stopOf(timeline, moment) + 0.5) / DOT_COLUMNS)));
  return (
    <svg viewBox={`0 0 ${COLUMNS} ${rows}`} preserveAspectRatio="none" aria-hidden="true">
      {[...groupBy(events.keys(), (index) => KINDS[events[index].kind].tone)].map(([tone, group]) => (
        <path key={tone} className={tone} d={pathOf(group)} />
      ))}
      <path className="changes" d={[...dots].map((dot) => `M${dot * DOT_COLUMNS} ${rows}h0`).join('')} />
    </svg>
  );
});
