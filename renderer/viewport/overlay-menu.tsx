import { Menu } from '@base-ui/react/menu';
import { Check, ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { canvas } from './canvas.ts';

interface PopupProps {
  label: string;
  face: ReactNode;
  children: ReactNode;
}

export function OverlayMenu({ label, face, children }: PopupProps): ReactNode {
  return (
    <Menu.Root>
      <Menu.Trigger className="overlay-menu-button row" aria-label={label} title={label}>
        {face} <ChevronDown className="muted" />
      </Menu.Trigger>
      <Menu.Portal>
        <Menu.Positioner className="menu-positioner" align="start" sideOffset={4}>
          <Menu.Popup className="menu overlay-menu raised" finalFocus={() => canvas}>
            {children}
          </Menu.Popup>
        </Menu.Positioner>
      </Menu.Portal>
    </Menu.Root>
  );
}

interface ItemProps {
  onChoose(): void;
  /** Left out, it is an action and has no state. */
  isChecked?: boolean;
  disabled?: boolean;
  shortcut?: string;
  children: ReactNode;
}

export function Item({ onChoose, isChecked, disabled, shortcut, children }: ItemProps): ReactNode {
  const content = (
    <>
      {isChecked ? <Check /> : <span className="lucide" />}
      <span className="spacer clip">{children}</span>
      {shortcut && <kbd>{shortcut}</kbd>}
    </>
  );
  const shared = { className: 'menu-item', disabled, onClick: () => onChoose(), children: content };
  return isChecked === undefined ? (
    <Menu.Item {...shared} />
  ) : (
    <Menu.CheckboxItem {...shared} checked={isChecked} closeOnClick />
  );
}

export function Group({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Menu.Group className="overlay-menu-group">
      <Menu.GroupLabel className="muted">{title}</Menu.GroupLabel>
      {children}
    </Menu.Group>
  );
}
