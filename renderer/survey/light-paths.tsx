import type { ReactNode } from 'react';
import { TextField } from '../controls/field.tsx';
import { filterLight } from './actions.ts';
import { PRESETS } from './light-path-presets.ts';
import { Progress, Toggle } from './parts.tsx';
import { useSurvey } from './state.ts';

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
      {filter?.isMarked && (
        <p>
          {PRESETS.find(({ pattern }) => pattern === filter.pattern)?.shows} A pixel is black if its samples follow no
          such path. Only a path tracer finds caustics and indirect light.
        </p>
      )}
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
