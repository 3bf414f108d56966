import { Popover } from '@base-ui/react/popover';
import { Pin as PinIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { changeView, useSettings, useStore } from '../app/store.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { resolvedDocument } from '../project/index.ts';
import type { Pin } from '../worker/report.ts';

const FIELDS: readonly { name: keyof Pin; label: string; min: number; max: number }[] = [
  { name: 'width', label: 'Width in pixels', min: 1, max: 8192 },
  { name: 'height', label: 'Height in pixels', min: 1, max: 8192 },
  { name: 'samples', label: 'Samples', min: 1, max: 2 ** 24 },
  { name: 'seed', label: 'Seed', min: 0, max: 2 ** 32 - 1 },
];

const show = (isOpen: boolean): void => useStore.setState({ dialog: isOpen ? 'pin' : undefined });

function setPin(pin?: Pin): void {
  changeView({ pin });
  show(false);
}

export function PinControl(): ReactNode {
  const isOpen = useStore((state) => state.dialog === 'pin');
  const pin = useStore((state) => state.view.pin);
  return (
    <Popover.Root open={isOpen} onOpenChange={show}>
      <Popover.Trigger
        render={<IconButton icon={PinIcon} label="Pin the picture" aria-pressed={pin !== undefined} />}
      />
      <Popover.Portal>
        <Popover.Positioner className="menu-positioner" align="end" sideOffset={6}>
          <Popover.Popup className="pin raised">
            <PinForm pin={pin} />
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  );
}

function PinForm({ pin }: { pin?: Pin }): ReactNode {
  const { size: [width, height] = [1280, 720], samples = useSettings.getState().sampleLimit } =
    resolvedDocument().render ?? {};
  const values = pin ?? { width, height, samples, seed: 0 };
  const submit = (form: FormData): void =>
    setPin({ ...values, ...Object.fromEntries(FIELDS.map(({ name }) => [name, Number(form.get(name))])) });
  return (
    <form action={submit}>
      <Popover.Title>Pin the picture</Popover.Title>
      <Popover.Description className="muted">
        Holds the camera and these values, so that every run gives the same pixels.
      </Popover.Description>
      {FIELDS.map(({ name, label, ...range }) => (
        <label key={name} className="row">
          <span className="spacer">{label}</span>
          <input type="number" className="numbers" name={name} defaultValue={values[name]} required {...range} />
        </label>
      ))}
      <div className="dialog-buttons">
        <button type="submit" className="button primary">
          Pin
        </button>
        {pin && (
          <button type="button" className="button" onClick={() => setPin()}>
            Unpin
          </button>
        )}
      </div>
    </form>
  );
}
