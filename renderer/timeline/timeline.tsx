import { Pause, Play, SkipBack } from 'lucide-react';
import type { ReactNode } from 'react';
import { changeView, useStore } from '../app/store.ts';
import { Empty } from '../controls/facts.tsx';
import { decimal } from '../controls/format.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { Slider } from '../controls/slider.tsx';
import { pause, play } from './playback.ts';
import './timeline.css';

export function Timeline(): ReactNode {
  const duration = useStore((state) => state.scene?.duration ?? 0);
  const time = useStore((state) => state.view.time);
  const isPlaying = useStore((state) => state.isPlaying);
  if (duration === 0) return <Empty>Nothing moves in this scene. Open an animated one to play and scrub it.</Empty>;

  function scrub(to: number): void {
    pause();
    changeView({ time: to });
  }
  return (
    <div className="timeline row">
      <IconButton icon={SkipBack} label="Go to start" onClick={() => scrub(0)} />
      <IconButton
        icon={isPlaying ? Pause : Play}
        label={isPlaying ? 'Pause' : 'Play'}
        onClick={isPlaying ? pause : play}
      />
      <Slider label="Time" min={0} max={duration} step={0.01} value={time} onChange={scrub} />
      <span className="timeline-clock numbers">
        {decimal(time, 2)} <span className="muted">/ {decimal(duration, 2)} s</span>
      </span>
    </div>
  );
}
