import { ContextMenu } from '@base-ui/react/context-menu';
import { type DragEvent, type MouseEvent, type ReactNode, useDeferredValue, useId, useMemo, useState } from 'react';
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

  function dropProps(over: string) {
    function onDragOver(event: DragEvent): void {
      event.stopPropagation();
      if (!drag || chosen.has(over) || /^(light|camera):/.test(over)) return;
      event.preventDefault();
      if (drag.over !== over) setDrag({ over });
    }
    function onDrop(event: DragEvent): void {
      event.stopPropagation();
      setDrag(undefined);
      if (drag) attempt(() => setParent(selected(), over || undefined));
    }
    return { onDragEnter: onDragOver, onDragOver, onDrop, 'data-drop': drag?.over === over };
  }

  function rowProps(index: number, key: string) {
    const take = (): void => void (chosen.has(key) || selectRow(rows, index, 'only'));
    return {
      onClick({ shiftKey, ctrlKey, metaKey }: MouseEvent) {
        selectRow(rows, index, shiftKey ? 'extend' : ctrlKey || metaKey ? 'toggle' : 'only');
      },
      onDoubleClick: () => runCommand(isNode(key) ? 'frame-selection' : 'rename'),
      onContextMenu: take,
      onDragStart({ dataTransfer, currentTarget }: DragEvent) {
        take();
        dataTransfer.effectAllowed = 'move';
        // The row may have scrolled away, and left React, by the time the drag ends.
        currentTarget.addEventListener('dragend', () => setDrag(undefined), { once: true });
        requestAnimationFrame(() => setDrag({}));
      },
    };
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
        // A row is unmounted when it scrolls away, so the focus stays with the tree.
        onFocus={({ target, currentTarget }) => target.role === 'treeitem' && currentTarget.focus()}
        onClick={({ target, currentTarget }) => target === currentTarget && select([])}
      >
        {(index, style) => {
          const key = keys[rows[index]];
          return (
            <Row
              key={key}
              id={`${id}${index}`}
              row={rows[index]}
              style={style}
              isSelected={chosen.has(key)}
              isSearching={isSearching}
              data-active={index === current}
              {...rowProps(index, key)}
              {...dropProps(key)}
            />
          );
        }}
      </VirtualList>
      {drag && (
        <p className="top-level" {...dropProps('')}>
          Drop here for no parent
        </p>
      )}
    </>
  );
}
