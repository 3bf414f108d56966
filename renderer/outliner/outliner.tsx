import { ContextMenu } from '@base-ui/react/context-menu';
import { type DragEvent, type MouseEvent, type ReactNode, useDeferredValue, useId, useMemo, useState } from 'react';
import { parseKey } from '../../engine/scene/keys.ts';
import { CommandItems, MenuPopup } from '../app/command-menu.tsx';
import { runCommand } from '../app/commands.ts';
import { attempt, useStore } from '../app/store.ts';
import { selected, setParent } from '../authoring/actions.ts';
import { AddMenu } from '../authoring/add-menu.tsx';
import { activeKey, select } from '../authoring/selection.ts';
import { isNode } from '../authoring/structure.ts';
import { Empty } from '../controls/facts.tsx';
import { VirtualList } from '../controls/virtual-list.tsx';
import { onTreeKey, selectRow } from './keys.ts';
import { Row } from './row.tsx';
import { SearchField } from './search-field.tsx';
import { useOutliner } from './state.ts';
import { matchingRows, openRows } from './tree.ts';
import './outliner.css';

const ROW_HEIGHT = 24;
const ROWS_TYPE = 'application/x-rayscope-rows';

export function Outliner(): ReactNode {
  const tree = useOutliner((state) => state.tree);
  const opened = useOutliner((state) => state.opened);
  const [search, setSearch] = useState('');
  const wanted = useDeferredValue(search).trim();
  const rows = useMemo(() => (wanted ? matchingRows(tree, wanted) : openRows(tree, opened)), [tree, opened, wanted]);
  return (
    <div className="panel column outliner">
      <div className="row">
        <SearchField total={tree.keys.length} value={search} onChange={setSearch} />
        <AddMenu />
      </div>
      {rows.length > 0 ? (
        <ContextMenu.Root>
          <ContextMenu.Trigger className="column">
            <Rows rows={rows} isSearching={wanted !== ''} />
          </ContextMenu.Trigger>
          <MenuPopup>
            <CommandItems menu="Object" />
          </MenuPopup>
        </ContextMenu.Root>
      ) : (
        <Empty>{wanted ? 'No object has that in its name.' : 'Drop a model here, or choose something from Add.'}</Empty>
      )}
    </div>
  );
}

function Rows({ rows, isSearching }: { rows: readonly number[]; isSearching: boolean }): ReactNode {
  const { keys } = useOutliner((state) => state.tree);
  const selection = useStore((state) => state.selection);
  const active = useStore(activeKey);
  const chosen = useMemo(() => new Set(selection), [selection]);
  const current = useMemo(() => rows.indexOf(keys.indexOf(active ?? '')), [rows, keys, active]);
  /** While rows are dragged: the key under the pointer, or '' for the top of the scene. */
  const [drag, setDrag] = useState<{ over?: string }>();
  const id = useId();

  /** For an event on a row. */
  const onRow =
    <E extends MouseEvent>(handle: (event: E, key: string, index: number) => void) =>
    (event: E): void => {
      const row = (event.target as Element).closest<HTMLElement>('[data-row]')?.dataset.row;
      if (row !== undefined) handle(event, keys[Number(row)], rows.indexOf(Number(row)));
      else if (event.type === 'click') select([]);
    };
  const take = (_: unknown, key: string, index: number): void =>
    void (chosen.has(key) || selectRow(rows, index, 'only'));
  const isRows = ({ dataTransfer }: DragEvent): boolean => dataTransfer.types.includes(ROWS_TYPE);

  function onDragStart(event: DragEvent, key: string, index: number): void {
    take(event, key, index);
    event.dataTransfer.setData(ROWS_TYPE, key);
    event.dataTransfer.effectAllowed = 'move';
    // The row may have scrolled away, and left React, by the time the drag ends.
    event.target.addEventListener('dragend', () => setDrag(undefined), { once: true });
  }
  function onDragOver(event: DragEvent, over = ''): void {
    if (!isRows(event)) return;
    const isParent = over === '' || (!selected().includes(over) && parseKey(over).section === 'objects');
    if (isParent) event.preventDefault();
    const target = isParent ? over : undefined;
    if (!drag || drag.over !== target) setDrag({ over: target });
  }
  function onDrop(event: DragEvent, over?: string): void {
    setDrag(undefined);
    if (isRows(event)) attempt(() => setParent(selected(), over));
  }

  return (
    <>
      <VirtualList
        role="tree"
        aria-label="Scene"
        aria-multiselectable
        aria-activedescendant={current >= 0 ? `${id}${current}` : undefined}
        tabIndex={0}
        count={rows.length}
        rowHeight={ROW_HEIGHT}
        current={current}
        onKeyDown={(event) => onTreeKey(event, rows, current)}
        onClick={onRow(({ shiftKey, ctrlKey, metaKey }, _, index) =>
          selectRow(rows, index, shiftKey ? 'extend' : ctrlKey || metaKey ? 'toggle' : 'only'),
        )}
        onDoubleClick={onRow((_, key) => runCommand(isNode(key) ? 'frame-selection' : 'rename'))}
        onContextMenu={onRow(take)}
        onDragStart={onRow(onDragStart)}
        onDragEnter={onRow(onDragOver)}
        onDragOver={onRow(onDragOver)}
        onDrop={onRow(onDrop)}
      >
        {(index, { top }) => {
          const key = keys[rows[index]];
          return (
            <Row
              key={key}
              id={`${id}${index}`}
              row={rows[index]}
              top={top}
              isSelected={chosen.has(key)}
              isActive={index === current}
              isDropTarget={drag?.over === key}
              isSearching={isSearching}
            />
          );
        }}
      </VirtualList>
      {drag && (
        <p
          className="top-level"
          data-drop={drag.over === ''}
          onDragEnter={onDragOver}
          onDragOver={onDragOver}
          onDrop={onDrop}
        >
          Drop here for no parent
        </p>
      )}
    </>
  );
}
