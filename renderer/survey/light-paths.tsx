import type { ReactNode } from 'react';
import { TextField } from '../controls/field.tsx';
import { filterLight } from './actions.ts';
import { Progress, Toggle } from './parts.tsx';
import { useSurvey } from './state.ts';

const PRESETS = [
  { label: 'All light', pattern: undefined },
  { label: 'Whitted', pattern: 'L[S]*(S|D)E' },
  { label: 'Complete', pattern: 'L[S|D]*E' },
  { label: 'Direct light', pattern: 'L(S|D)?E' },
  { label: 'Indirect diffuse', pattern: 'L(S|D)+DE' },
  { label: 'Caustics', pattern: 'LS+DS*E' },
];

export function LightPathTool(): ReactNode {
  const filter = useSurvey((state) => state.filter);
  return (
    <>
      <fieldset className="row wrap toggles" aria-label="Light path presets">
        {PRESETS.map(({ label, pattern }) => (
          <Toggle key={label} title={pattern} isOn={pattern === filter?.pattern} onClick={() => filterLight(pattern)}>
            {label}
          </Toggle>
        ))}
      </fieldset>
      <div className="row">
        <TextField
          label="Light path pattern"
          className="spacer code"
          placeholder="A pattern, as in LD*E"
          value={filter?.pattern ?? ''}
          onCommit={(text) => filterLight(text || undefined)}
        />
      </div>
      <p className="muted">
        A path runs from a light L, by diffuse bounces D and specular ones S, to the eye E. A dot is any bounce, a bar
        chooses, brackets group, and *, + and ? repeat.
      </p>
      {filter?.isMarked === false && (
        <p className="warning" role="status">
          No stage marks its light, so the filter hides nothing. Pass light through markLight, and call markBounce at
          each bounce.
        </p>
      )}
      {filter && filter.isMarked === undefined && <progress aria-label="Compiling the filter" />}
      <Progress />
    </>
  );
}
