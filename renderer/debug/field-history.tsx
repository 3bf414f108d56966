import { Route, X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useId } from 'react';
import { Empty } from '../controls/facts.tsx';
import { IconButton } from '../controls/icon-button.tsx';
import { VirtualList } from '../controls/virtual-list.tsx';
import { historyOf } from './fields.ts';
import { useDebug } from './state.ts';
import { selectEvent } from './stepping.ts';
import { type Step, stopOf, type Timeline } from './timeline.ts';
import { ValueText } from './value-table.tsx';
import { KINDS, nameOf } from './wording.ts';

const ROW_HEIGHT = 22;

export function FieldHistory({ timeline, step }: { timeline: Timeline; step: Step }): ReactNode {
  const followed = useDebug((state) => state.followed);
  const id = useId();
  if (!followed) return null;
  const { field, payload } = followed;
  const moments = historyOf(timeline, followed);
  const now = stopOf(timeline, step);
  const current = moments.findLastIndex((moment) => stopOf(timeline, moment) <= now);

  function onKeyDown(event: KeyboardEvent): void {
    const index = { ArrowDown: current + 1, ArrowUp: current - 1, Home: 0, End: moments.length - 1 }[event.key];
    if (index === undefined) return;
    event.preventDefault();
    if (moments[index]) selectEvent(moments[index].event, moments[index].phase);
  }
  return (
    <section className="column field-history" style={{ flexBasis: 34 + ROW_HEIGHT * Math.max(moments.length, 2) }}>
      <header className="row">
        <Route className="accent" />
        <h2 className="clip spacer">History of {field.path}</h2>
        <IconButton icon={X} label="Stop following" onClick={() => useDebug.setState({ followed: undefined })} />
      </header>
      {moments.length === 0 ? (
        <Empty>Nothing in this sample passes a {payload} with that field.</Empty>
      ) : (
        <VirtualList
          role="listbox"
          aria-label={`History of ${field.path}`}
          aria-activedescendant={current >= 0 ? `${id}${current}` : undefined}
          tabIndex={0}
          count={moments.length}
          rowHeight={ROW_HEIGHT}
          current={current}
          onKeyDown={onKeyDown}
        >
          {(index, style) => {
            const { event, phase, value } = moments[index];
            const moment = timeline.events[event];
            const { icon: Icon, tone } = KINDS[moment.kind];
            return (
              // biome-ignore lint/a11y/useKeyWithClickEvents: the list takes the keys
              <div
                key={index}
                id={`${id}${index}`}
                role="option"
                tabIndex={-1}
                aria-selected={index === current}
                aria-posinset={index + 1}
                aria-setsize={moments.length}
                className="row moment"
                style={style}
                onClick={() => selectEvent(event, phase)}
                onFocus={({ currentTarget }) => currentTarget.closest<HTMLElement>('[role=listbox]')?.focus()}
              >
                <Icon className={tone} />
                <span className="clip spacer">
                  {'shader' in moment ? `${moment.shader} sets` : `${nameOf(timeline, event)} sends`}
                </span>
                <ValueText field={field} value={value} />
              </div>
            );
          }}
        </VirtualList>
      )}
    </section>
  );
}
