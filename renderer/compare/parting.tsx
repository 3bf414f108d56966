import { type ReactNode, useMemo, useState } from 'react';
import type { Capture } from '../../engine/inspect/capture.ts';
import { formatValue } from '../../engine/inspect/format.ts';
import { Empty } from '../controls/facts.tsx';
import { EventDetails } from '../debug/payload.tsx';
import { EventTree } from '../debug/ray-tree.tsx';
import { timelineOf } from '../debug/timeline.ts';
import type { Parting } from '../worker/comparison/messages.ts';
import { SIDES, useCompare } from './state.ts';

export function RayTrees(): ReactNode {
  const parting = useCompare((state) => state.parting);
  if (!parting) return <Empty>Click a pixel to see where its two ray trees part.</Empty>;
  const { x, y, found, failure } = parting;
  if (!found) return <Empty>{failure ?? `Capturing pixel ${x}, ${y}…`}</Empty>;
  const { captures, divergence } = found;
  return (
    <div className="panel column ray-trees">
      <p role="status">
        <span className="muted numbers">
          Pixel {x}, {y}, sample {captures[0].sample}.
        </span>{' '}
        {describe(found)}
      </p>
      <div>
        {SIDES.map((letter, side) => (
          <SideTree key={letter} letter={letter} capture={captures[side]} start={divergence?.[side ? 'b' : 'a']} />
        ))}
      </div>
    </div>
  );
}

function describe({ captures, divergence }: Parting): string {
  if (divergence) return `They part at ${divergence.what}: ${divergence.values[0]} in A, ${divergence.values[1]} in B.`;
  return captures.some(({ isCut }) => isCut)
    ? 'They agree as far as a capture reaches.'
    : 'They trace the same rays, find the same hits and give the same colour.';
}

function SideTree({ letter, capture, start }: { letter: string; capture: Capture; start?: number }): ReactNode {
  const timeline = useMemo(() => timelineOf(capture.events), [capture]);
  const [event, selectEvent] = useState(start ?? 0);
  const [collapsed, setAllCollapsed] = useState<ReadonlySet<number>>(new Set());
  const step = { event, phase: 'leave' } as const;
  const setCollapsed = (events: readonly number[], isCollapsed: boolean): void =>
    setAllCollapsed(
      new Set(isCollapsed ? [...collapsed, ...events] : [...collapsed].filter((i) => !events.includes(i))),
    );
  return (
    <section aria-label={`Sample of ${letter}`}>
      <div className="column ray-tree">
        <h2 className="clip numbers">
          {letter} <span className="muted">{formatValue(capture.radiance)}</span>
        </h2>
        <EventTree
          label={`Ray tree of ${letter}`}
          hints={start === undefined ? [] : [{ event: start }]}
          {...{ timeline, step, collapsed, selectEvent, setCollapsed }}
        />
      </div>
      <div className="column payload">
        <EventDetails timeline={timeline} step={step} />
      </div>
    </section>
  );
}
