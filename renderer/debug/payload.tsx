import type { ReactNode } from 'react';
import { type CapturedEvent, enclosing, isRayEvent, isStageEvent, type Passing } from '../../engine/inspect/capture.ts';
import { summarise } from '../../engine/inspect/format.ts';
import { useStore } from '../app/store.ts';
import { Fact, Section } from '../controls/facts.tsx';
import { FieldHistory } from './field-history.tsx';
import { wholeValue } from './fields.ts';
import { Waiting } from './pick-header.tsx';
import { HitSection, RaySection } from './ray-facts.tsx';
import { currentTimeline } from './state.ts';
import { isPassing, type Step, type Timeline } from './timeline.ts';
import { FieldRows, ValueRows, ValueText } from './value-table.tsx';
import { KINDS, kindOf, nameOf } from './wording.ts';
import './payload.css';

const hasPayload = (event: CapturedEvent): event is CapturedEvent & Passing =>
  isPassing(event) && event.payloadType !== undefined;

const isSearch = (event: CapturedEvent): event is CapturedEvent => isRayEvent(event) || event.kind === 'candidate';

export function Payload(): ReactNode {
  const timeline = useStore(currentTimeline);
  const step = useStore((state) => state.step);
  if (!timeline || !step) return <Waiting />;
  return (
    <div className="panel column payload">
      <EventDetails timeline={timeline} step={step} />
      <FieldHistory timeline={timeline} step={step} />
    </div>
  );
}

export function EventDetails({ timeline, step }: { timeline: Timeline; step: Step }): ReactNode {
  const { events } = timeline;
  const event = events[step.event];
  const { icon: Icon, tone } = KINDS[event.kind];
  const ray = enclosing(events, step.event, isRayEvent);
  const search = enclosing(events, step.event, isSearch)?.event;
  const hit = search?.kind === 'candidate' ? search.hit : ray?.event.outcome?.hit;
  const stage = isStageEvent(event) ? event : undefined;
  const attributes = 'attributes' in event ? event.attributes : undefined;
  return (
    <div className="panel">
      <h2 className="payload-heading">
        <Icon className={tone} />
        <span>
          <span className={tone}>{kindOf(timeline, step.event)}</span> {event.kind !== 'print' && summarise(event)}
        </span>
      </h2>
      {event.kind === 'print' && (
        <Values title="Printed">
          {[...event.values.entries()].map(([i, { label, type, value }]) => (
            <FieldRows key={i} field={wholeValue(label, type)} before={value} />
          ))}
        </Values>
      )}
      {stage?.result !== undefined && (
        <Values title="Returned">
          <FieldRows field={wholeValue('result', { name: 'vec4f' })} before={stage.result} />
        </Values>
      )}
      <PayloadTable timeline={timeline} step={step} />
      {attributes && (
        <Values title="Hit attributes">
          <ValueRows field={wholeValue('attributes', attributes.type)} before={attributes.value} />
        </Values>
      )}
      {ray && <RaySection title={kindOf(timeline, ray.index)} event={ray.event} />}
      {hit && <HitSection title={search?.kind === 'candidate' ? 'Candidate' : 'Hit'} hit={hit} />}
      {stage && (
        <Section title="Built-ins">
          <div className="built-ins">
            {Object.entries(stage.builtIns).map(([name, value]) => (
              <Fact key={name} label={name}>
                <ValueText value={value} />
              </Fact>
            ))}
          </div>
        </Section>
      )}
    </div>
  );
}

function Values({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <table className="values">
      <caption>{title}</caption>
      <tbody>{children}</tbody>
    </table>
  );
}

/** An event with no payload of its own shows that of the stage or the ray that it is in. */
function PayloadTable({ timeline, step }: { timeline: Timeline; step: Step }): ReactNode {
  const holder = enclosing(timeline.events, step.event, hasPayload);
  const { payloadType: type, payloadBefore = null, payloadAfter = null } = holder?.event ?? {};
  if (!holder || !type || payloadBefore === null) return null;
  const phase = holder.index === step.event ? step.phase : undefined;
  return (
    <table key={type.name} className="values" aria-label="Payload">
      {!phase && <caption>Payload of {nameOf(timeline, holder.index)}</caption>}
      <thead>
        <tr>
          <th scope="col">{type.name}</th>
          <th scope="col" aria-current={phase === 'enter'}>
            Before
          </th>
          <th scope="col" aria-current={phase === 'leave'} colSpan={2}>
            {payloadAfter === null ? 'After: unknown' : 'After'}
          </th>
        </tr>
      </thead>
      <tbody>
        <ValueRows
          field={wholeValue('payload', type)}
          before={payloadBefore}
          after={payloadAfter}
          payload={type.name}
        />
      </tbody>
    </table>
  );
}
