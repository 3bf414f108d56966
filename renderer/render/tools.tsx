import { Camera, Crop, Keyboard, Scan } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from '../app/store.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { fit } from './framing.ts';
import { renderStill } from './job.ts';
import { exportShown, keepSnapshot, showFailure } from './shots.ts';
import { useRender } from './state.ts';

interface Props {
  /** The screen's pixels to each of the picture's. */
  scale?: number;
  showActualSize(): void;
  listKeys(): void;
}

const EXPORTS = { png: 'The picture as it is shown', exr: 'Linear light and every layer, in 32-bit floats' } as const;

export function RenderButton(): ReactNode {
  const hasScene = useStore((state) => state.file !== undefined);
  const isRendering = useRender((state) => state.job !== undefined);
  return (
    <button
      type="button"
      className="button primary"
      disabled={!hasScene || isRendering}
      onClick={() => renderStill().catch(showFailure)}
    >
      Render picture
    </button>
  );
}

export function RenderTools({ scale, showActualSize, listKeys }: Props): ReactNode {
  const layers = useRender(({ shots, shown }) => shots.find(({ id }) => id === shown)?.layers);
  const [layer, boost] = [useRender((state) => state.layer), useRender((state) => state.boost)];
  const isRendering = useRender((state) => state.job !== undefined);
  const isDrawingRegion = useRender((state) => state.isDrawingRegion ?? false);
  const hasPicture = useStore((state) => state.hasPicture);
  return (
    <div className="row render-tools">
      <RenderButton />
      <button
        type="button"
        className="button row"
        title="Keep the viewport's picture, to wipe against"
        disabled={!hasPicture}
        onClick={keepSnapshot}
      >
        <Camera /> Snapshot
      </button>
      <IconButton
        icon={Crop}
        label="Draw the region to render"
        aria-pressed={isDrawingRegion}
        onClick={() => useRender.setState({ isDrawingRegion: !isDrawingRegion })}
      />
      {layers && layers.length > 1 && !isRendering && (
        <select
          aria-label="Render layer"
          value={layer && layers.includes(layer) ? layer : layers[0]}
          onChange={({ target }) => useRender.setState({ layer: target.value })}
        >
          {layers.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
      {boost !== 0 && (
        <button
          type="button"
          className="badge warning numbers"
          title="Reset (R)"
          onClick={() => useRender.setState({ boost: 0 })}
        >
          {boost > 0 ? '+' : '−'}
          {Math.abs(boost)} stops
        </button>
      )}
      <span className="spacer" />
      <button type="button" className="render-zoom muted numbers" title="Actual size (Ctrl+0)" onClick={showActualSize}>
        {scale ? Math.round(100 * scale) : 100}%
      </button>
      <IconButton icon={Scan} label="Fit the picture" shortcut="F" onClick={fit} />
      <IconButton icon={Keyboard} label="List the keys" shortcut="?" onClick={listKeys} />
      {(['png', 'exr'] as const).map((format) => (
        <button
          key={format}
          type="button"
          className="button"
          title={EXPORTS[format]}
          disabled={isRendering || !(layers || hasPicture)}
          onClick={() => exportShown(format).catch(showFailure)}
        >
          Save {format.toUpperCase()}
        </button>
      ))}
    </div>
  );
}
