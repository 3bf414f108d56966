import type { ReactNode } from 'react';
import { count, rough } from '../controls/format.ts';
import type { Order } from '../worker/surveys.ts';
import { checkOrder, jumpToResult } from './actions.ts';
import { Progress, Samples } from './parts.tsx';
import { useSurvey } from './state.ts';

export function OrderTool(): ReactNode {
  const result = useSurvey((state) => state.result);
  return (
    <>
      <div className="row">
        <button type="button" className="button" onClick={checkOrder}>
          Check the order
        </button>
        <Samples tool="order" />
      </div>
      <p className="muted">
        Any-hit stages may be called in any order. This renders with candidates in two opposite orders, and marks the
        pixels that change.
      </p>
      {result?.tool === 'order' && <Outcome order={result} />}
      <Progress />
    </>
  );
}

function Outcome({ order: { worst, pixels, map } }: { order: Order }): ReactNode {
  if (!worst) return <p role="status">No pixel changes: both orders give the same picture.</p>;
  return (
    <div className="row wrap">
      <p role="status">
        {count(pixels, 'pixel changes', 'pixels change')} ({rough((100 * pixels) / map.values.length)}%). The worst is
        pixel {worst.x}, {worst.y}, by {rough(worst.difference)}.
      </p>
      <button type="button" className="button" onClick={jumpToResult}>
        Go to the worst
      </button>
    </div>
  );
}
