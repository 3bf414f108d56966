import { type ReactNode, useCallback } from 'react';
import { formatNumber } from '../../engine/inspect/format.ts';
import { count } from '../controls/format.ts';
import { colourAt, paint } from '../survey/colour-map.ts';
import { useCompare } from './state.ts';

const GAINS = [1, 4, 16, 100, 1e3, 1e4, 1e5];
const RAMP = `linear-gradient(to right, ${Array.from({ length: 9 }, (_, i) => colourAt(i / 8))})`;

/** Black where the pictures are equal, so that the least difference shows at any gain. */
export function DifferenceView(): ReactNode {
  const map = useCompare((state) => state.map);
  const gain = useCompare((state) => state.gain);
  const draw = useCallback(
    (canvas: HTMLCanvasElement | null) => {
      if (!canvas || !map) return;
      const context = canvas.getContext('2d') as CanvasRenderingContext2D;
      context.putImageData(new ImageData(paint(map, 1 / gain), map.width), 0, 0);
      context.globalCompositeOperation = 'destination-over';
      context.fillRect(0, 0, map.width, map.height);
    },
    [map, gain],
  );
  return map && <canvas ref={draw} width={map.width} height={map.height} />;
}

export function DifferenceLegend(): ReactNode {
  const gain = useCompare((state) => state.gain);
  const isEqual = useCompare((state) => state.measurement?.maxDifference === 0);
  return (
    <div className="picture-label row numbers difference-legend">
      <span>{isEqual ? 'Every pixel is equal.' : 'Black is equal.'}</span>
      <span>0</span>
      <span className="ramp" style={{ background: RAMP }} />
      <span>≥ {formatNumber(1 / gain)}</span>
      <select
        aria-label="Gain"
        value={gain}
        onChange={({ target }) => useCompare.setState({ gain: Number(target.value) })}
      >
        {GAINS.map((each) => (
          <option key={each} value={each}>
            Gain × {count(each)}
          </option>
        ))}
      </select>
    </div>
  );
}
