import { Box, Boxes, ChevronRight, Circle, Eye, EyeOff, Folder, Lightbulb, Lock, LockOpen, Video } from 'lucide-react';
import { type CSSProperties, type MouseEvent, memo, type ReactNode, useState } from 'react';
import { HIDDEN } from '../../engine/scene/evaluation/instances.ts';
import { cameraKey } from '../../engine/scene/keys.ts';
import { attempt, useStore } from '../app/store.ts';
import { toggleFlag } from '../authoring/actions.ts';
import { editScene } from '../authoring/edit-scene.ts';
import type { Flag } from '../authoring/flags.ts';
import { isNode, renameItem } from '../authoring/structure.ts';
import { count } from '../controls/format.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { resolvedDocument } from '../project/index.ts';
import { shotName } from '../viewport/shot.ts';
import { KINDS, RowFlag } from '../worker/authoring-tree.ts';
import { setOpen, useOutliner } from './state.ts';
import { hasChildren, isOpen } from './tree.ts';

export const KIND_ICONS = { group: Folder, model: Boxes, mesh: Box, boxes: Circle, light: Lightbulb, camera: Video };

const INDENT = 12;
/** Deeper rows would have no room left for a name. */
const DEEPEST_INDENT = 8;

interface Props {
  id: string;
  row: number;
  top: CSSProperties['top'];
  isSelected: boolean;
  isActive: boolean;
  isDropTarget: boolean;
  isSearching: boolean;
}

/** The tree handles the events, so that scrolling renders only the rows that come into view. */
export const Row = memo(function Row({
  id,
  row,
  top,
  isSelected,
  isActive,
  isDropTarget,
  isSearching,
}: Props): ReactNode {
  const [isHovered, setHovered] = useState(false);
  const { tree, flags, opened, renaming } = useOutliner();
  const [key, name, kind, depth] = [tree.keys[row], tree.names[row], KINDS[tree.kinds[row]], tree.depths[row]];
  const has = (flag: keyof typeof RowFlag): boolean => (flags[row] & RowFlag[flag]) !== 0;
  const instance = useStore((state) => state.objects[tree.instances[row]]);
  const culled = instance?.key === key && instance.culled?.reason !== HIDDEN ? instance.culled : undefined;
  const why = culled && `${culled.isPartly ? 'Partly culled' : 'Culled'}: ${culled.reason}`;
  const isExpanded = hasChildren(tree, row) ? isSearching || isOpen(tree, opened, row) : undefined;
  const notes = [kind, has('isHidden') && 'hidden', has('isLocked') && 'locked', why].filter(Boolean);
  const isShot = useStore((state) => kind === 'camera' && key === cameraKey(shotName(resolvedDocument(state)) ?? ''));
  const Icon = KIND_ICONS[kind];

  const toggle = (flag: Flag) => (event: MouseEvent) => {
    event.stopPropagation();
    attempt(() => toggleFlag(flag, isSelected ? undefined : [key]));
  };
  function fold(event: MouseEvent): void {
    event.stopPropagation();
    setOpen([key], !isExpanded);
  }
  const flagProps = { tabIndex: -1, onMouseDown: keepFocus, onDoubleClick: stop };
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the tree keeps the focus, as a row is unmounted when it scrolls away
    <div
      role="treeitem"
      aria-label={name}
      aria-description={notes.join(', ')}
      aria-level={depth + 1}
      aria-posinset={tree.positions[row]}
      aria-setsize={tree.childCounts[tree.parents[row] + 1]}
      aria-selected={isSelected}
      aria-expanded={isExpanded}
      className={`list-row object ${has('isHidden') || culled?.isPartly === false ? 'muted' : ''}`}
      style={{ top, paddingLeft: INDENT * Math.min(depth, DEEPEST_INDENT) }}
      title={why ? `${name}\n${why}` : name}
      draggable={renaming !== key}
      id={id}
      data-row={row}
      data-active={isActive}
      data-drop={isDropTarget}
      onPointerEnter={() => setHovered(true)}
      onPointerLeave={() => setHovered(false)}
    >
      <span className="twisty" aria-hidden onClick={fold} onDoubleClick={stop}>
        {isExpanded !== undefined && <ChevronRight />}
      </span>
      <Icon className={kind} />
      {renaming === key && !isNode(key) ? (
        <NameField itemKey={key} name={name} />
      ) : (
        <span className="clip">{name}</span>
      )}
      {isExpanded === false && <small className="muted numbers">{count(tree.childCounts[row + 1])}</small>}
      {why && <span className="clip why">{why}</span>}
      {isShot && <span className="badge muted">Renders</span>}
      {kind !== 'camera' && (isHovered || has('hidden') || has('locked')) && (
        <span className="flags">
          <IconButton
            icon={has('isLocked') ? Lock : LockOpen}
            label={`${has('locked') ? 'Unlock' : 'Lock'} ${name}`}
            data-on={has('locked')}
            onClick={toggle('locked')}
            {...flagProps}
          />
          <IconButton
            icon={has('isHidden') ? EyeOff : Eye}
            label={`${has('hidden') ? 'Show' : 'Hide'} ${name}`}
            data-on={has('hidden')}
            onClick={toggle('hidden')}
            {...flagProps}
          />
        </span>
      )}
    </div>
  );
});

const stop = (event: MouseEvent): void => event.stopPropagation();
const keepFocus = (event: MouseEvent): void => event.preventDefault();

function takeFocus(input: HTMLInputElement | null): void {
  input?.focus();
  input?.select();
}

function NameField({ itemKey, name }: { itemKey: string; name: string }): ReactNode {
  const [text, setText] = useState(name);
  function finish(): void {
    if (useOutliner.getState().renaming !== itemKey) return;
    useOutliner.setState({ renaming: undefined });
    attempt(() => editScene('Rename', (scene) => renameItem(scene, itemKey, text.trim())));
  }
  return (
    <input
      ref={takeFocus}
      type="text"
      aria-label="New name"
      spellCheck={false}
      value={text}
      onChange={({ target }) => setText(target.value)}
      onClick={stop}
      onDoubleClick={stop}
      onBlur={finish}
      onKeyDown={({ key, currentTarget }) => {
        if (key === 'Escape') useOutliner.setState({ renaming: undefined });
        if (key === 'Escape' || key === 'Enter') currentTarget.closest<HTMLElement>('[role=tree]')?.focus();
      }}
    />
  );
}
