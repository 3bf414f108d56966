import { type ReactNode, useCallback, useMemo } from 'react';
import { enclosing, isRayEvent } from '../../engine/inspect/capture.ts';
import type { Finding } from '../../engine/inspect/explain.ts';
import { engine } from '../app/engine.ts';
import { useStore } from '../app/store.ts';
import { Empty } from '../controls/facts.tsx';
import { useAnswer } from '../controls/use-answer.ts';
import { ObjectList } from '../outliner/object-list.tsx';
import { Waiting } from './pick-header.tsx';
import { currentTimeline } from './state.ts';
import { selectEvent } from './stepping.ts';
import type { Timeline } from './timeline.ts';
import { kindOf } from './wording.ts';
import './why.css';

const CAUSES: Record<Finding['cause'], string> = {
  'culling-rule': 'Culling rule',
  mask: 'Mask',
  'no-crossing': 'Not in line',
  'ray-flag': 'Ray flag',
  interval: 'Interval',
  facing: 'Facing',
  opaque: 'Opacity',
  ignored: 'Ignored',
  'closer-hit': 'Other hit',
  hit: 'Hit',
  table: 'Table',
};

export function Why(): ReactNode {
  const timeline = useStore(currentTimeline);
  const hitObject = useStore(({ capture, step, objects }) => {
    const hit = capture && step && enclosing(capture.events, step.event, isRayEvent)?.event.outcome?.hit;
    return hit ? objects[hit.instance]?.key : undefined;
  });
  if (!timeline) return <Waiting />;
  return (
    <div className="why-panel">
      <ObjectList implied={hitObject} />
      <Answer timeline={timeline} />
    </div>
  );
}

function Answer({ timeline }: { timeline: Timeline }): ReactNode {
  const step = useStore((state) => state.step);
  const objects = useStore((state) => state.objects);
  const selection = useStore((state) => state.selection.at(-1));
  const chosen = useMemo(() => objects.findIndex(({ key }) => key === selection), [objects, selection]);
  const ray = step && enclosing(timeline.events, step.event, isRayEvent);
  if (!ray) return <Empty>Select a ray in the ray tree, or an event inside one.</Empty>;
  const name = kindOf(timeline, ray.index);
  const instance = chosen >= 0 ? chosen : ray.event.outcome?.hit?.instance;
  if (instance === undefined) return <Empty>{name} hits nothing. Choose an object to learn why not that one.</Empty>;
  return (
    <div className="panel">
      <h2>
        Why did the stages of ‘{objects[instance]?.name}’ run for {name.toLowerCase()}, or not?
      </h2>
      <Findings timeline={timeline} ray={ray.index} instance={instance} />
      {chosen < 0 && <Empty>Choose another object to learn why the ray did not end on it.</Empty>}
    </div>
  );
}

function Findings({ timeline, ray, instance }: { timeline: Timeline; ray: number; instance: number }): ReactNode {
  const answer = useAnswer(
    useCallback(async () => {
      const findings = await (await engine).debugger.explain(ray, instance).catch((error: Error) => error);
      return { timeline, ray, instance, findings };
    }, [timeline, ray, instance]),
  );
  if (answer?.timeline !== timeline || answer.ray !== ray || answer.instance !== instance) {
    return <Empty>Following the ray…</Empty>;
  }
  if (answer.findings instanceof Error) return <p className="empty error">{answer.findings.message}</p>;
  return (
    <ul className="findings" aria-label="Findings">
      {answer.findings.map(({ cause, text, event }) => (
        <li key={text}>
          <span className={`badge ${cause === 'hit' || cause === 'table' ? 'muted' : 'warning'}`}>{CAUSES[cause]}</span>
          {event === undefined || event < 0 ? (
            <p>{text}</p>
          ) : (
            <button type="button" title="Go to its event" onClick={() => selectEvent(event)}>
              {text}
            </button>
          )}
        </li>
      ))}
    </ul>
  );
}
