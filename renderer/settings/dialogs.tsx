import { Dialog } from '@base-ui/react/dialog';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../controls/icon-button.tsx';
import { closeDeskDialog, useDeskDialog } from './commands.ts';
import { Recent } from './recent.tsx';
import { Settings } from './settings.tsx';
import './settings.css';

const DIALOGS = {
  settings: { title: 'Settings', Body: Settings },
  recent: { title: 'Open a recent file', Body: Recent },
};

export function DeskDialogs(): ReactNode {
  const dialog = useDeskDialog((state) => state.dialog);
  if (!dialog) return null;
  const { title, Body } = DIALOGS[dialog];
  return (
    <Dialog.Root open onOpenChange={closeDeskDialog}>
      <Dialog.Portal>
        <Dialog.Backdrop className="dialog-backdrop" />
        <Dialog.Popup className="dialog desk-dialog raised column">
          <Dialog.Title>{title}</Dialog.Title>
          <div className="desk-dialog-body">
            <Body />
          </div>
          <Dialog.Close render={<IconButton icon={X} label="Close" />} />
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
