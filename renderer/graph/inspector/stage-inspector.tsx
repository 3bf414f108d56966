import type { ReactNode } from 'react';
import type { StageOutline } from '../../../engine/compiler/outline/outline.ts';
import { Labelled, TextField } from '../../controls/field.tsx';
import { renameStage, setPipelineField } from '../edits/stages.ts';
import { stageId } from '../model.ts';
import type { Snapshot } from '../outline.ts';
import { useGraph } from '../state.ts';
import { DepthField, PayloadFact } from './parts.tsx';

export function StageInspector({ stage, snapshot }: { stage: StageOutline; snapshot: Snapshot }): ReactNode {
  const { name, kind, payload } = stage;
  const rename = (to: string): void => {
    if (renameStage(name, to)) useGraph.setState({ inspected: stageId(to) });
  };
  return (
    <section>
      <Labelled label="Name">
        <TextField label="Stage name" value={name} onCommit={rename} />
      </Labelled>
      {payload && <PayloadFact payload={payload} />}
      {kind === 'ray_generation' &&
        (name === snapshot.outline.rayGeneration ? (
          <>
            <DepthField kind="traceRay" snapshot={snapshot} />
            <DepthField kind="callShader" snapshot={snapshot} />
          </>
        ) : (
          <Labelled label="Not in use">
            <button
              type="button"
              className="button"
              onClick={() => setPipelineField(`Use ${name}`, 'rayGeneration', name)}
            >
              Start samples here
            </button>
          </Labelled>
        ))}
    </section>
  );
}
