import type { ReactNode } from 'react';
import type { SamplePlace } from '../../engine/inspect/capture.ts';
import { useStore } from '../app/store.ts';
import { pickSample } from './pick.ts';

/** A fault may be of a preview, and its pixel is then counted in that smaller film. */
function inspect(place: SamplePlace): void {
  const { picture, status } = useStore.getState();
  if (!picture || !status) return;
  pickSample(place, undefined, { ...picture.film, width: status.width, height: status.height });
}

export function InspectFault({ place }: { place: SamplePlace }): ReactNode {
  return (
    <button type="button" className="button" onClick={() => inspect(place)}>
      Inspect pixel
    </button>
  );
}
