import { ChevronFirst, Diamond, Pause, Play, Rotate3d, StepBack, StepForward } from 'lucide-react';
import { type CSSProperties, type KeyboardEvent, type ReactNode, useMemo } from 'react';
import { valueAt } from '../../engine/scene/document/edit.ts';
import { runCommand } from '../app/commands.ts';
import { useStore } from '../app/store.ts';
import { editFields } from '../authoring/edit-scene.ts';
import { isAt } from '../authoring/keyframes.ts';
import { count, decimal } from '../controls/format.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { NumberInput } from '../controls/number-input.tsx';
import { numberText } from '../controls/number-text.ts';
import { resolvedDocument } from '../project/index.ts';
import { setLength, type Track, tracksOf, turntableOf } from './animating.ts';
import { frameRateOf, goTo, lengthOf, onFrame, togglePlaying } from './playback.ts';
import { TrackRow } from './track-row.tsx';
import './timeline.css';

/** Selected tracks come first, so any can be reached. */
const TRACKS_SHOWN = 50;
const INTERPOLATIONS = { linear: 'Linear', smooth: 'Ease', step: 'Step' };

export function Timeline(): ReactNode {
  const scene = useStore(resolvedDocument);
  const selection = useStore((state) => state.selection);
  const { cameras, objects, paramAnimation } = scene;
  const tracks = useMemo(() => tracksOf({ cameras, objects, paramAnimation }), [cameras, objects, paramAnimation]);
  const chosen = useMemo(() => new Set<string | undefined>(selection), [selection]);
  const selectedTracks = tracks.filter(({ key }) => chosen.has(key));
  const listed =
    tracks.length > TRACKS_SHOWN ? [...new Set([...selectedTracks, ...tracks])].slice(0, TRACKS_SHOWN) : tracks;
  const inFocus = selectedTracks.length > 0 ? selectedTracks : tracks;
  const isOpen = useStore((state) => state.file !== undefined);
  return (
    isOpen && (
      <div className="panel column timeline">
        <div className="row transport">
          <Transport tracks={inFocus} />
          <span className="spacer" />
          {inFocus.length > 0 && <Interpolation tracks={inFocus} />}
          <IconButton
            icon={Diamond}
            label="Set key"
            title="Key the selection here, or else the camera"
            onClick={() => runCommand('set-key')}
          />
          <IconButton
            icon={Rotate3d}
            label="Turntable"
            aria-pressed={Boolean(turntableOf(scene))}
            onClick={() => runCommand('turntable')}
          />
          <Length />
        </div>
        <div className="sheet">
          <Ruler />
          <ul aria-label="Tracks">
            {listed.map((track) => (
              <TrackRow key={track.path.join('\n')} track={track} isSelected={chosen.has(track.key)} />
            ))}
            {tracks.length > listed.length && (
              <li className="muted">And {count(tracks.length - listed.length)} more. Select one to see it.</li>
            )}
          </ul>
        </div>
      </div>
    )
  );
}

function Transport({ tracks }: { tracks: readonly Track[] }): ReactNode {
  const time = useStore((state) => state.view.time);
  const isPlaying = useStore((state) => state.isPlaying);
  const rate = useStore(frameRateOf);
  const times = useMemo(() => tracks.flatMap(({ keyframes }) => keyframes).sort((a, b) => a.time - b.time), [tracks]);
  const previous = times.findLast((key) => key.time < time && !isAt(key, time));
  const next = times.find((key) => key.time > time && !isAt(key, time));
  return (
    <>
      <IconButton icon={ChevronFirst} label="Go to start" onClick={() => goTo(0)} />
      <IconButton
        icon={StepBack}
        label="Previous key"
        disabled={!previous}
        onClick={() => goTo(previous?.time ?? time)}
      />
      <IconButton icon={isPlaying ? Pause : Play} label={isPlaying ? 'Pause' : 'Play'} onClick={togglePlaying} />
      <IconButton icon={StepForward} label="Next key" disabled={!next} onClick={() => goTo(next?.time ?? time)} />
      <span className="clock clip numbers">
        {decimal(time, 2)} s <span className="muted">frame {Math.round(time * rate)}</span>
      </span>
    </>
  );
}

function Interpolation({ tracks }: { tracks: readonly Track[] }): ReactNode {
  const value = useStore((state) => valueAt(resolvedDocument(state), [...tracks[0].path, 'interpolation']) ?? 'linear');
  const set = (to: string): void =>
    editFields(
      'Set interpolation',
      tracks.map(({ path }) => [[...path, 'interpolation'], to]),
    );
  return (
    <select
      aria-label="Between keys"
      title="Between the keys of the selected tracks, or else of all"
      value={String(value)}
      onChange={({ target }) => set(target.value)}
    >
      {Object.entries(INTERPOLATIONS).map(([each, name]) => (
        <option key={each} value={each}>
          {name}
        </option>
      ))}
    </select>
  );
}

function Length(): ReactNode {
  return (
    <div className="row length">
      <span className="muted">Length</span>
      <NumberInput label="Length" value={useStore(lengthOf)} min={0.01} step={0.05} unit="s" onChange={setLength} />
    </div>
  );
}

/** Round numbers of seconds, five to ten of them. */
function ticksOf(length: number): number[] {
  const power = 10 ** Math.floor(Math.log10(length / 5));
  const step = ([1, 2, 5].find((each) => length / (each * power) <= 10) ?? 10) * power;
  return Array.from({ length: Math.floor(length / step + 1e-9) + 1 }, (_, index) => index * step);
}

function Ruler(): ReactNode {
  const time = useStore((state) => state.view.time);
  const [length, rate] = [useStore(lengthOf), useStore(frameRateOf)];
  function onKeyDown(event: KeyboardEvent): void {
    const frames = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (frames) goTo(onFrame(time + (frames * (event.shiftKey ? 10 : 1)) / rate));
    else if (event.key === ' ') togglePlaying();
    else if (event.key === 'k') runCommand('set-key');
    else return;
    event.preventDefault();
  }
  const at = (seconds: number): CSSProperties => ({ left: `${100 * Math.min(1, seconds / length)}%` });
  return (
    <div className="ruler lane">
      {ticksOf(length).map((tick) => (
        <span key={tick} className="numbers" style={at(tick)} aria-hidden>
          {numberText(tick)}
        </span>
      ))}
      <i className="playhead" style={at(time)} />
      <input
        type="range"
        aria-label="Time"
        aria-valuetext={`${decimal(time, 2)} s`}
        min={0}
        max={length}
        step="any"
        value={time}
        onChange={({ target }) => goTo(onFrame(target.valueAsNumber))}
        onKeyDown={onKeyDown}
      />
    </div>
  );
}
