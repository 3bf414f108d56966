import type { ReactNode } from 'react';
import { RayFlag } from '../../../engine/compiler/lower/targets.ts';
import type { Argument, ArgumentName, CallOutline } from '../../../engine/compiler/outline/outline.ts';
import { RAY_FLAGS } from '../../../engine/compiler/outline/ray-flags.ts';
import { Check, Labelled, parseNumber, TextField } from '../../controls/field.tsx';
import { ARGUMENT_LABELS, changeArgument, chooseRayType, connect, SELECTORS, tickFlag } from '../edits/calls.ts';
import type { Snapshot } from '../outline.ts';
import { openSource } from '../state.ts';
import { flagLabel, hex, whyFixed } from '../wording.ts';
import { DepthField, PayloadFact } from './parts.tsx';

interface Props {
  call: CallOutline;
  snapshot: Snapshot;
}

export function CallInspector(props: Props): ReactNode {
  const { call, snapshot } = props;
  const { flags, tableOffset, tableStride } = call.arguments;
  const flagsOffered = RAY_FLAGS.filter(({ bit }) => call.kind === 'traceRay' || bit !== RayFlag.skipClosestHit);
  return (
    <>
      {flags && (
        <section aria-label="Ray flags">
          {flags.origin !== 'constant' ? (
            <ArgumentField call={call} name="flags" />
          ) : (
            flagsOffered.map(({ name, bit }) => (
              <Check
                key={name}
                isOn={Boolean((flags.value as number) & bit)}
                onChange={(isOn) => tickFlag(call.id, bit, isOn)}
              >
                {flagLabel(name)}
              </Check>
            ))
          )}
        </section>
      )}
      <section aria-label="Arguments">
        <ArgumentField call={call} name="mask" />
        {tableOffset?.origin === 'constant' && tableStride?.origin === 'constant' && <RayType {...props} />}
        <ArgumentField call={call} name="tableOffset" />
        <ArgumentField call={call} name="tableStride" />
        <StageChoice {...props} socket="miss" />
        <StageChoice {...props} socket="callable" />
        {call.payload && <PayloadFact payload={call.payload} />}
        {call.problem && call.kind !== 'traceRayInline' && <DepthField kind={call.kind} snapshot={snapshot} />}
      </section>
    </>
  );
}

function ArgumentField({ call, name }: { call: CallOutline; name: ArgumentName }): ReactNode {
  const argument = call.arguments[name];
  if (!argument) return null;
  const label = ARGUMENT_LABELS[name];
  const value = argument.value as number;
  return (
    <Labelled label={label}>
      {argument.origin === 'constant' ? (
        <TextField
          label={label}
          className="numbers"
          value={name === 'mask' ? hex(value) : String(value)}
          onCommit={(text) => changeArgument(call.id, name, parseNumber(text))}
        />
      ) : (
        <Computed label={label} argument={argument} />
      )}
    </Labelled>
  );
}

function Computed({ label, argument }: { label: string; argument: Argument }): ReactNode {
  const name = `${label}: ${whyFixed(argument)}. Open the source`;
  return (
    <button
      type="button"
      className="computed clip"
      aria-label={name}
      title={argument.text}
      onClick={() => openSource(argument.place)}
    >
      {whyFixed(argument)}
    </button>
  );
}

function RayType({ call, snapshot }: Props): ReactNode {
  const rayTypes = Object.keys(snapshot.document.pipeline.rayTypes);
  const { tableOffset, tableStride } = call.arguments;
  const current = (tableStride?.value === rayTypes.length && rayTypes[tableOffset?.value as number]) || '';
  return (
    <Labelled label="Ray type">
      <select aria-label="Ray type" value={current} onChange={({ target }) => chooseRayType(call.id, target.value)}>
        {!current && <option value="">By offset and stride</option>}
        {rayTypes.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </Labelled>
  );
}

/** The keyboard's way to drag a miss or callable edge. */
function StageChoice({ call, snapshot, socket }: Props & { socket: 'miss' | 'callable' }): ReactNode {
  const index = call.arguments[SELECTORS[socket]];
  if (!index) return null;
  const stages = snapshot.outline.stages.filter(({ kind }) => kind === socket);
  const held = snapshot.table[socket][index.value as number]?.shader;
  const current = stages.find(({ name }) => name === held)?.name ?? '';
  const label = socket === 'miss' ? 'Miss stage' : 'Callable';
  return (
    <>
      {index.origin === 'constant' && (
        <Labelled label={label}>
          <select
            aria-label={label}
            value={current}
            onChange={({ target }) => {
              const stage = stages.find(({ name }) => name === target.value);
              if (stage) connect(call.id, socket, { kind: 'stage', stage });
            }}
          >
            {!current && <option value="">None</option>}
            {stages.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </Labelled>
      )}
      <ArgumentField call={call} name={SELECTORS[socket]} />
    </>
  );
}
