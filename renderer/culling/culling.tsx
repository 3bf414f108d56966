import { type ReactNode, useCallback, useRef } from 'react';
import type { Exclusion } from '../../engine/scene/evaluation/instances.ts';
import { engine } from '../app/engine.ts';
import { useStore } from '../app/store.ts';
import { Empty } from '../controls/facts.tsx';
import { Check } from '../controls/field.tsx';
import { count } from '../controls/format.ts';
import { useAnswer } from '../controls/use-answer.ts';
import { VirtualList } from '../controls/virtual-list.tsx';
import type { Drops } from '../worker/drops.ts';
import { setRule, useCulling, useRefusal } from './edit.ts';
import { FORMS, firstValueOf } from './forms.tsx';
import { RULES } from './rules.ts';
import './culling.css';

const ROW_HEIGHT = 22;
const ROWS_IN_VIEW = 5.5;

export function Culling(): ReactNode {
  const objects = useStore((state) => state.objects);
  const usage = useStore((state) => state.usage);
  const culling = useCulling();
  const followed = useStore((state) => (state.followedRevision === state.revision ? culling : undefined));
  // biome-ignore lint/correctness/useExhaustiveDependencies: the answer changes with these
  const drops = useAnswer(useCallback(async () => (await engine).drops(), [objects, usage, followed]));
  if (!usage) return <Empty>Open a scene to choose what its rays can meet.</Empty>;
  return (
    <div className="panel culling">
      {RULES.map((rule) => (
        <Rule key={rule.field} {...rule} drops={drops?.find(({ rule: name }) => name === rule.reason)} />
      ))}
    </div>
  );
}

function Rule({ field, title, reason, summary, drops }: (typeof RULES)[number] & { drops?: Drops }): ReactNode {
  const rule = useCulling()[field];
  const refusal = useRefusal((state) => state.field === field && state.message);
  const Form = FORMS[field] as (props: { rule: unknown }) => ReactNode;
  const isOn = rule !== undefined;
  const section = useRef<HTMLElement>(null);
  function toggle(): void {
    setRule([field], isOn ? undefined : firstValueOf(field));
    // By then the form is there, perhaps below the panel's edge.
    if (!isOn) requestAnimationFrame(() => section.current?.scrollIntoView({ block: 'nearest' }));
  }
  return (
    <section ref={section} aria-label={title}>
      <header className="row">
        <Check isOn={isOn} onChange={toggle}>
          <b>{title}</b>
        </Check>
        <span className="clip muted spacer" title={summary}>
          {summary}
        </span>
        {isOn && reason && (
          <span className={`badge ${drops ? 'warning' : 'muted'}`}>drops {drops ? count(drops.count) : 'nothing'}</span>
        )}
      </header>
      {isOn && (
        <div className="rule">
          <Form rule={rule} />
          {refusal && (
            <p className="error" role="alert">
              {refusal}
            </p>
          )}
          {drops && <Dropped drops={drops} />}
        </div>
      )}
    </section>
  );
}

function Dropped({ drops: { first, count: total } }: { drops: Drops }): ReactNode {
  const select = ({ instance }: Exclusion): void =>
    useStore.setState(({ objects }) => ({ selection: objects.slice(instance, instance + 1).map(({ key }) => key) }));
  return (
    <>
      <div className="column dropped" style={{ height: ROW_HEIGHT * Math.min(first.length, ROWS_IN_VIEW) }}>
        <VirtualList role="group" aria-label="Dropped" count={first.length} rowHeight={ROW_HEIGHT}>
          {(index, style) => {
            const { name, reason } = first[index];
            return (
              <button
                key={index}
                type="button"
                className="list-row"
                style={style}
                title={`${name}\n${reason}`}
                onClick={() => select(first[index])}
              >
                <span className="clip">{name}</span>
                <span className="clip muted spacer">{reason}</span>
              </button>
            );
          }}
        </VirtualList>
      </div>
      {total > first.length && (
        <p className="muted">And {count(total - first.length)} more, which the outliner marks.</p>
      )}
    </>
  );
}
