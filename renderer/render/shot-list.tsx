import { History, SquareSplitHorizontal, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from '../app/store.ts';
import { count } from '../controls/format.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { toggleReference } from './keys.ts';
import { span } from './progress.tsx';
import { deleteShot, restoreShot } from './shots.ts';
import { LIVE, type Shot, useRender } from './state.ts';

export function ShotList(): ReactNode {
  const shots = useRender((state) => state.shots);
  return (
    <ul className="row render-foot render-shots" aria-label="Pictures">
      {[undefined, ...shots].map((shot, i) => (
        <Entry key={shot?.id ?? LIVE} shot={shot} digit={i + 1} />
      ))}
      {shots.length === 0 && (
        <li className="muted clip">Renders and snapshots are listed here. The Output tab has their settings.</li>
      )}
    </ul>
  );
}

function detailsOf({ size, samples, seconds }: Shot): string {
  const time = seconds === undefined ? '' : ` · ${span(seconds)}`;
  return `${size.width} × ${size.height} px · ${count(samples, 'sample')}${time}`;
}

const reveal = (item: HTMLElement | null): void => void item?.scrollIntoView({ block: 'nearest', inline: 'nearest' });

/** With no shot, it is the viewport's. */
function Entry({ shot, digit }: { shot?: Shot; digit: number }): ReactNode {
  const { id = LIVE, name = 'Viewport' } = shot ?? {};
  const isShown = useRender((state) => state.shown === id);
  const isReference = useRender((state) => state.reference === id);
  const isOfOpenFile = useStore((state) => state.file?.serial === shot?.origin.serial);
  return (
    <li
      ref={(shot && isShown) || isReference ? reveal : undefined}
      title={shot && detailsOf(shot)}
      className="row render-shot"
    >
      <button type="button" className="row" aria-current={isShown} onClick={() => useRender.setState({ shown: id })}>
        <kbd aria-hidden>{digit}</kbd>
        <span className="column">
          {name}
          <small className="muted numbers">
            {shot ? (isShown ? detailsOf(shot) : count(shot.samples, 'sample')) : 'Live'}
          </small>
        </span>
      </button>
      {!isShown && (
        <IconButton
          icon={SquareSplitHorizontal}
          label={`Wipe against ${name}`}
          shortcut={`Shift+${digit}`}
          aria-pressed={isReference}
          onClick={() => toggleReference(id)}
        />
      )}
      {shot && isOfOpenFile && (
        <IconButton icon={History} label={`Restore the scene of ${name}`} onClick={() => restoreShot(shot)} />
      )}
      {shot && <IconButton icon={X} label={`Delete ${name}`} onClick={() => deleteShot(shot)} />}
    </li>
  );
}
