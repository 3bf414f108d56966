import { Box, Circle, EyeOff } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useDeferredValue, useId, useMemo, useState } from 'react';
import { runCommand } from '../app/commands.ts';
import { useStore } from '../app/store.ts';
import { Empty } from '../controls/facts.tsx';
import { VirtualList } from '../controls/virtual-list.tsx';
import { SearchField } from './search-field.tsx';
import './outliner.css';

const select = (key?: string): void => useStore.setState({ selection: key === undefined ? [] : [key] });

/** The instances as a flat list. `implied` is the key of an object that is marked while none is selected. */
export function ObjectList({ implied }: { implied?: string }): ReactNode {
  const objects = useStore((state) => state.objects);
  const selection = useStore((state) => state.selection.at(-1)) ?? implied;
  const [search, setSearch] = useState('');
  const wanted = useDeferredValue(search).trim().toLowerCase();
  const rows = useMemo(() => objects.filter(({ name }) => name.toLowerCase().includes(wanted)), [objects, wanted]);
  const current = useMemo(() => rows.findIndex(({ key }) => key === selection), [rows, selection]);
  const id = useId();

  function onKeyDown(event: KeyboardEvent): void {
    const last = rows.length - 1;
    const index = { ArrowDown: current + 1, ArrowUp: current - 1, Home: 0, End: last }[event.key];
    if (index !== undefined) select(rows[Math.max(0, Math.min(last, index))].key);
    else if (event.key === 'Escape') select(undefined);
    else if (event.key === 'f' || event.key === 'Enter') runCommand('frame-selection');
    else return;
    event.preventDefault();
  }

  if (objects.length === 0) return <Empty>Open a model or a scene to list its objects.</Empty>;
  return (
    <div className="panel column">
      <SearchField total={objects.length} value={search} onChange={setSearch} />
      {rows.length === 0 ? (
        <Empty>No object has that in its name.</Empty>
      ) : (
        <VirtualList
          role="listbox"
          aria-label="Objects"
          aria-activedescendant={current >= 0 ? `${id}${current}` : undefined}
          tabIndex={0}
          count={rows.length}
          rowHeight={24}
          current={current}
          onKeyDown={onKeyDown}
        >
          {(index, style) => {
            const { key, name, isProcedural, culled } = rows[index];
            const Icon = culled && !culled.isPartly ? EyeOff : isProcedural ? Circle : Box;
            const why = culled && `${culled.isPartly ? 'Partly culled' : 'Culled'}: ${culled.reason}`;
            return (
              // biome-ignore lint/a11y/useKeyWithClickEvents: the list takes the keys
              <div
                key={key}
                id={`${id}${index}`}
                role="option"
                tabIndex={-1}
                aria-selected={index === current}
                aria-posinset={index + 1}
                aria-setsize={rows.length}
                className={`list-row object ${Icon === EyeOff ? 'muted' : ''}`}
                style={style}
                title={why ? `${name}\n${why}` : name}
                onClick={({ currentTarget }) => {
                  select(key);
                  // The row itself is unmounted when it scrolls away.
                  currentTarget.closest<HTMLElement>('[role=listbox]')?.focus();
                }}
                onDoubleClick={() => runCommand('frame-selection')}
              >
                <Icon />
                <span className="clip">{name}</span>
                {why && <span className="clip why">{why}</span>}
              </div>
            );
          }}
        </VirtualList>
      )}
    </div>
  );
}
