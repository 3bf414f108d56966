import { CircleAlert, Info, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Payload } from '../../../engine/compiler/outline/outline.ts';
import { Labelled, parseNumber, TextField } from '../../controls/field.tsx';
import { IconButton } from '../../controls/icon-button.tsx';
import { setInVariant } from '../../project/index.ts';
import { edit, Refusal } from '../edits/edit.ts';
import type { Snapshot } from '../outline.ts';
import { openSource, useGraph } from '../state.ts';
import { SIZE_RULES, sizesOf } from '../wording.ts';

const MAX_DEPTH = 31;

export function PayloadFact({ payload }: { payload: Payload }): ReactNode {
  return (
    <Labelled label="Payload">
      <p className="clip" title={SIZE_RULES}>
        {payload.name}
        <br />
        <span className="muted numbers">{sizesOf(payload)}</span>
      </p>
    </Labelled>
  );
}

export function DepthField({ kind, snapshot }: { kind: 'traceRay' | 'callShader'; snapshot: Snapshot }): ReactNode {
  const [label, field] =
    kind === 'traceRay'
      ? (['Trace depth', 'maxRecursionDepth'] as const)
      : (['Call depth', 'maxCallableDepth'] as const);
  const commit = (depth: number): void => {
    if (!Number.isInteger(depth) || depth < 0 || depth > MAX_DEPTH) {
      throw new Refusal(`${label} must be a whole number from 0 to ${MAX_DEPTH}.`);
    }
    setInVariant(['pipeline', field], depth);
  };
  return (
    <Labelled label={label}>
      <TextField
        label={label}
        title={`The pipeline's ${field}`}
        value={String(snapshot.document.pipeline[field])}
        onCommit={(text) => edit(`Set ${label}`, () => commit(parseNumber(text)))}
      />
    </Labelled>
  );
}

/** What became of the last edit. */
export function EditNotice(): ReactNode {
  const notice = useGraph((state) => state.notice);
  if (!notice) return null;
  const { message, isRefusal, place } = notice;
  return (
    <div className="graph-notice" role={isRefusal ? 'alert' : 'status'}>
      {isRefusal ? <CircleAlert className="warning" /> : <Info className="accent" />}
      <p>
        {message}{' '}
        {place && (
          <button type="button" className="accent" onClick={() => openSource(place)}>
            Open the call
          </button>
        )}
      </p>
      <IconButton icon={X} label="Dismiss" onClick={() => useGraph.setState({ notice: undefined })} />
    </div>
  );
}
