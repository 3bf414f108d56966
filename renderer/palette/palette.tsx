import { Autocomplete } from '@base-ui/react/autocomplete';
import { Dialog } from '@base-ui/react/dialog';
import type { ReactNode } from 'react';
import { showError, useStore } from '../app/store.ts';
import { useAnswer } from '../controls/use-answer.ts';
import { listExamples } from '../examples/actions.ts';
import { type Entry, listEntries, matches } from './entries.ts';
import './palette.css';

const close = (): void => useStore.setState({ dialog: undefined });

function run(entry: Entry): void {
  close();
  Promise.resolve().then(entry.run).catch(showError);
}

export function Palette(): ReactNode {
  const isOpen = useStore((state) => state.dialog === 'palette');
  const examples = useAnswer(listExamples);
  if (!isOpen) return null;
  return (
    <Dialog.Root open onOpenChange={close}>
      <Dialog.Portal>
        <Dialog.Backdrop className="dialog-backdrop" />
        <Dialog.Popup className="dialog palette raised column" aria-label="Command palette">
          <Autocomplete.Root
            open
            inline
            autoHighlight="always"
            keepHighlight
            items={listEntries(examples ?? [])}
            filter={matches}
            itemToStringValue={({ label }: Entry) => label}
          >
            <Autocomplete.Input
              type="text"
              aria-label="Command"
              placeholder="Search commands, examples, variants, panels and files"
            />
            <Autocomplete.Empty className="empty">Nothing has that name.</Autocomplete.Empty>
            <Autocomplete.List className="palette-list">
              {(entry: Entry) => (
                <Autocomplete.Item
                  key={`${entry.group} ${entry.label}`}
                  className="menu-item"
                  value={entry}
                  onClick={() => run(entry)}
                >
                  <span className="clip">
                    <span className="muted">{entry.group}:</span> {entry.label}
                  </span>
                  {entry.shortcut && <kbd>{entry.shortcut}</kbd>}
                </Autocomplete.Item>
              )}
            </Autocomplete.List>
          </Autocomplete.Root>
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
