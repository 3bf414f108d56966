import { CircleCheck, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatNumber } from '../../engine/inspect/format.ts';
import { parseNumber, TextField } from '../controls/field.tsx';
import { count } from '../controls/format.ts';
import { openRayTrees } from './sides.ts';
import { type CompareState, SIDES, useCompare } from './state.ts';

/** Rounding in linear light, and one level of an 8-bit picture. */
export const TOLERANCES = { linear: 1e-5, display: 0.004 };

function obstacleOf({ sources, errors, mismatch, measurement }: CompareState): string | undefined {
  const broken = errors.findIndex((each) => each.length > 0);
  if (sources.length < 2) return 'The picture check needs two sides.';
  if (broken >= 0) return `No picture check: ${SIDES[broken]} has an error.`;
  if (mismatch) return `No picture check. ${mismatch}`;
  return measurement ? undefined : 'The picture check waits for a full-size sample of both sides…';
}

function setTolerance(text: string): void {
  const tolerance = parseNumber(text);
  useCompare.setState({ tolerance: tolerance >= 0 ? tolerance : undefined });
}

export function PictureCheck(): ReactNode {
  const obstacle = useCompare(obstacleOf);
  return (
    <section className="row picture-check numbers" aria-label="Picture check">
      {obstacle ? <span className="muted">{obstacle}</span> : <Figures />}
    </section>
  );
}

function Figures(): ReactNode {
  const measurement = useCompare((state) => state.measurement);
  const chosenTolerance = useCompare((state) => state.tolerance);
  if (!measurement) return null;
  const { maxDifference, rmse, ssim, worst, samples, isOfDisplay } = measurement;
  const tolerance = chosenTolerance ?? TOLERANCES[isOfDisplay ? 'display' : 'linear'];
  const passes = maxDifference <= tolerance;
  return (
    <>
      <b className={passes ? 'row passed' : 'row error'} title="Whether the two pictures agree within the tolerance">
        {passes ? <CircleCheck /> : <CircleX />} {passes ? 'Pass: they agree' : 'Fail: they differ'}
      </b>
      <span>
        <span className="muted">Largest difference</span> {formatNumber(maxDifference)}{' '}
        {maxDifference > 0 && (
          <button
            type="button"
            className="accent"
            title="Open its ray trees"
            onClick={() => openRayTrees(worst.x, worst.y)}
          >
            at {worst.x}, {worst.y}
          </button>
        )}
      </span>
      <span>
        <span className="muted" title="The root of the mean squared difference">
          RMSE
        </span>{' '}
        {formatNumber(rmse)}
      </span>
      {ssim !== undefined && (
        <span>
          <span className="muted" title="Structural similarity: 1 for equal pictures">
            SSIM
          </span>{' '}
          {ssim.toFixed(4)}
        </span>
      )}
      <span className="muted spacer clip">
        {isOfDisplay ? 'Displayed' : 'Linear'}, {count(samples, 'sample')}
      </span>
      <span className="row">
        <span className="muted">Tolerance</span>
        <TextField label="Tolerance" value={formatNumber(tolerance)} onCommit={setTolerance} />
      </span>
    </>
  );
}
