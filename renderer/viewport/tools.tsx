import { Pause, Play, Scan, Video } from 'lucide-react';
import type { ReactNode } from 'react';
import { runCommand } from '../app/commands.ts';
import { useSettings, useStore } from '../app/store.ts';
import { count } from '../controls/format.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { VariantSwitcher } from '../variants/variants.tsx';

const SAMPLE_LIMITS = [1, 4, 16, 64, 256, 1024, 4096, 16384];

export function ViewportTools(): ReactNode {
  const isPaused = useStore((state) => state.isPaused);
  const hasMoved = useStore((state) => state.view.camera !== undefined);
  const sampleLimit = useSettings((settings) => settings.sampleLimit);
  return (
    <div className="row viewport-tools">
      <VariantSwitcher />
      <select
        aria-label="Sample limit"
        title="Sample limit"
        value={sampleLimit}
        onChange={({ target }) => useSettings.setState({ sampleLimit: Number(target.value) })}
      >
        {SAMPLE_LIMITS.map((limit) => (
          <option key={limit} value={limit}>
            {count(limit, 'sample')}
          </option>
        ))}
      </select>
      <IconButton icon={Scan} label="Frame all" shortcut="A" onClick={() => runCommand('frame-all')} />
      <IconButton
        icon={Video}
        label="Scene camera"
        shortcut="C"
        aria-pressed={!hasMoved}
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
