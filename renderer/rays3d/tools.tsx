import { Popover } from '@base-ui/react/popover';
import { Info, Scan, Scissors } from 'lucide-react';
import type { ReactNode } from 'react';
import type { TreeBoxes } from '../../engine/inspect/tree-boxes.ts';
import { count } from '../controls/format.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { Slider } from '../controls/slider.tsx';
import { frameThePath, useRays } from './state.ts';

const BOXES = { none: 'No boxes', all: 'All boxes', ray: "Ray's boxes" } as const;

const LINE = 'M1 7H23';
const KEY = [
  ['stage ray-generation', 'M2 7 20 1V13Z', 'The eye, the image plane and the pixel'],
  ['stage closest-hit', LINE, 'A ray that ran a closest-hit stage'],
  ['stage miss', LINE, 'A ray that ran a miss stage'],
  ['', LINE, 'A ray that ran neither'],
  ['', 'M1 7h5m3 0h5m3 0h5', 'A shadow ray'],
  ['faint', LINE, 'Behind a surface'],
  ['accent', 'M12 13V1', "A triangle's normal"],
  ['stage any-hit', 'm8 3 8 8m0-8-8 8', 'An ignored hit'],
  ['stage any-hit', 'M8 7a4 4 0 1 0 8 0 4 4 0 1 0-8 0', 'An accepted candidate'],
  ['error', 'm7 2 10 10m0-10-10 10', 'An invalid ray'],
];

export function RayTools({ boxes, isCutAway }: { boxes?: TreeBoxes; isCutAway: boolean }): ReactNode {
  const which = useRays((state) => state.boxes);
  const level = useRays((state) => state.level);
  const hasMoved = useRays((state) => state.camera !== undefined);
  return (
    <div className="rays3d-tools row">
      <select
        aria-label="Tree boxes"
        value={which}
        onChange={({ target }) => useRays.setState({ boxes: target.value as typeof which })}
      >
        {Object.entries(BOXES).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      <span className="row spacer">
        {boxes && (
          <>
            <Slider
              label="Tree level"
              min={1}
              max={Math.max(boxes.levels, level, 2)}
              step={1}
              value={level}
              onChange={(level) => useRays.setState({ level })}
            />
            <output className="rays3d-level numbers" aria-label="Boxes shown">
              Level {level}: {boxes.isCut && 'the first '}
              {count(boxes.corners.length / 24, 'box', 'boxes')}
            </output>
          </>
        )}
      </span>
      <IconButton
        icon={Scissors}
        label="Cut away what hides the path"
        aria-pressed={isCutAway}
        onClick={() => useRays.setState({ isCutAway: !isCutAway })}
      />
      <IconButton icon={Scan} label="Frame the path" shortcut="A" aria-pressed={!hasMoved} onClick={frameThePath} />
      <Key />
    </div>
  );
}

function Key(): ReactNode {
  return (
    <Popover.Root>
      <Popover.Trigger render={<IconButton icon={Info} label="Key to the rays" />} />
      <Popover.Portal>
        <Popover.Positioner className="menu-positioner" align="end" sideOffset={6}>
          <Popover.Popup className="rays3d-key raised" aria-label="Key to the rays">
            {KEY.map(([tone, path, text]) => (
              <p key={text} className="row">
                <svg className={tone} width="24" height="14" aria-hidden>
                  <path d={path} />
                </svg>
                {text}
              </p>
            ))}
            <p className="muted">Click a ray to select it. F frames it.</p>
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  );
}
