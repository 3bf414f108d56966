import { type ReactNode, useState } from 'react';
import type { Search } from '../../engine/inspect/probe-memory.ts';
import { count, rough } from '../controls/format.ts';
import { jumpToResult, searchImage } from './actions.ts';
import { Progress, Samples } from './parts.tsx';
import { type Result, useSurvey } from './state.ts';

const SEARCHES: readonly { kind: Exclude<Search['kind'], 'payload'>; label: string; subject: string }[] = [
  { kind: 'non-finite', label: 'NaN or infinity', subject: 'a NaN or an infinity' },
  { kind: 'assertion', label: 'Failed assert', subject: 'a failed assert' },
  { kind: 'invalid-ray', label: 'Invalid ray', subject: 'an invalid ray' },
  { kind: 'fault', label: 'Any fault', subject: 'a fault' },
  { kind: 'brightest', label: 'Brightest sample', subject: 'any light' },
];

export function SearchTool(): ReactNode {
  const result = useSurvey((state) => state.result);
  const [condition, setCondition] = useState('');
  return (
    <>
      <fieldset className="row wrap toggles" aria-label="Search the image for">
        {SEARCHES.map(({ kind, label }) => (
          <button key={kind} type="button" className="button" onClick={() => searchImage({ kind })}>
            {label}
          </button>
        ))}
      </fieldset>
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          void searchImage({ kind: 'payload', condition });
        }}
      >
        <input
          type="text"
          className="spacer code"
          aria-label="Payload condition"
          placeholder="A payload field, as in depth > 3"
          spellCheck={false}
          value={condition}
          onChange={({ target }) => setCondition(target.value)}
        />
        <button type="submit" className="button" disabled={!condition.trim()}>
          Find
        </button>
        <Samples tool="search" />
      </form>
      {result?.tool === 'search' ? (
        <Outcome result={result} />
      ) : (
        <p className="muted">A search marks the pixels that match, and opens the first at the stage that caused it.</p>
      )}
      <Progress />
    </>
  );
}

function Outcome({
  result: { search, found, pixels, samples, map },
}: {
  result: Result & { tool: 'search' };
}): ReactNode {
  const subject =
    search.kind === 'payload' ? search.condition : SEARCHES.find(({ kind }) => kind === search.kind)?.subject;
  const tried = samples === 1 ? 'sample 0' : `samples 0 to ${count(samples - 1)}`;
  if (!found) return <p role="status">{`No pixel has ${subject} in ${tried}.`}</p>;
  const isBrightest = search.kind === 'brightest';
  const place = `pixel ${found.x}, ${found.y}, sample ${found.sample}`;
  return (
    <div className="row wrap">
      <p role="status">
        {isBrightest
          ? `The brightest in ${tried} has a luminance of ${rough(map.values[found.y * map.width + found.x])}: ${place}.`
          : `${count(pixels, 'pixel has', 'pixels have')} ${subject} in ${tried}. The first is ${place}.`}
      </p>
      <button type="button" className="button" onClick={jumpToResult}>
        Go to the {isBrightest ? 'brightest' : 'first'}
      </button>
    </div>
  );
}
