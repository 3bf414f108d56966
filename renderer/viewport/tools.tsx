import { Pause, Play, Scan, Video } from 'lucide-react';
import type { ReactNode } from 'react';
import { runCommand } from '../app/commands.ts';
import { useSampleLimit, useSettings, useStore } from '../app/store.ts';
import { count } from '../controls/format.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { VariantSwitcher } from '../variants/variants.tsx';
import { PinControl } from './pin.tsx';

const SAMPLE_LIMITS = [1, 4, 16, 64, 256, 1024, 4096, 16384];

export function ViewportTools({ showsVariant = true }): ReactNode {
  const isPaused = useStore((state) => state.isPaused);
  const hasMoved = useStore((state) => state.view.camera !== undefined);
  const sampleLimit = useSampleLimit();
  const isPinned = useStore((state) => state.view.pin !== undefined);
  const limits = [...new Set([...SAMPLE_LIMITS, sampleLimit])].sort((a, b) => a - b);
  return (
    <div className="row viewport-tools">
      {showsVariant && <VariantSwitcher />}
      <select
        aria-label="Sample limit"
        title="Sample limit"
        value={sampleLimit}
        disabled={isPinned}
        onChange={({ target }) => useSettings.setState({ sampleLimit: Number(target.value) })}
      >
        {limits.map((limit) => (
          <option key={limit} value={limit}>
            {count(limit, 'sample')}
          </option>
        ))}
      </select>
      <PinControl />
      <IconButton
        icon={Scan}
        label="Frame all"
        shortcut="A"
        disabled={isPinned}
        onClick={() => runCommand('frame-all')}
      />
      <IconButton
        icon={Video}
        label="Scene camera"
        shortcut="C"
        aria-pressed={!hasMoved}
        disabled={isPinned}
        onClick={() => runCommand('scene-camera')}
      />
      <IconButton
        icon={isPaused ? Play : Pause}
        label={isPaused ? 'Resume rendering' : 'Pause rendering'}
        shortcut="Space"
        onClick={() => runCommand('toggle-pause')}
      />
    </div>
  );
}
