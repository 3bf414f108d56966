import { DEFAULT_SIZE } from '../../engine/render/settings.ts';
import { setInVariant, transact } from '../project/index.ts';
import { renderSection } from './state.ts';

/** The nearest region that lies inside the picture. */
function inside([left, top, width, height]: readonly number[], size: readonly number[]): number[] {
  const [x, y] = [Math.min(left, size[0] - 1), Math.min(top, size[1] - 1)];
  return [x, y, Math.min(Math.max(width, 1), size[0] - x), Math.min(Math.max(height, 1), size[1] - y)];
}

export function changeRegion(region: readonly number[] | undefined): void {
  setInVariant(['render', 'region'], region && inside(region, renderSection().size ?? DEFAULT_SIZE));
}

/** A region keeps its share of the picture. */
export function changeSize(size: readonly number[]): void {
  const { size: old = DEFAULT_SIZE, region } = renderSection();
  const scaled = region?.map((pixels, i) => Math.round((pixels * size[i % 2]) / old[i % 2]));
  transact('Set the size', () => {
    setInVariant(['render', 'size'], size);
    if (scaled) setInVariant(['render', 'region'], inside(scaled, size));
  });
}
