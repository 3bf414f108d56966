import { Check, LightbulbOff, TriangleAlert, X } from 'lucide-react';
import { type ReactNode, useCallback } from 'react';
import { runCommand } from '../app/commands.ts';
import { useStore } from '../app/store.ts';
import { count, extent } from '../controls/format.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { useAnswer } from '../controls/use-answer.ts';
import { Waiting } from '../render/waiting.tsx';
import { ArrangeDialog } from './arrange-dialog.tsx';
import { editScene } from './edit-scene.ts';
import { withSource } from './environment.ts';
import { query, useEvaluations, useItem } from './evaluated.ts';
import { cancelImport, frameOnceEvaluated, useImporting } from './importing.ts';
import { UnitChoice, UpChoice } from './model-fit.tsx';
import './authoring.css';

/** Problems lists them all. */
const WARNINGS_SHOWN = 50;

export function AuthoringNotices(): ReactNode {
  const isAuthoring = useStore((state) => state.workspace === 'scene');
  return (
    <>
      {isAuthoring && <NoLight />}
      <Added />
      <Importing />
      <Waiting />
      <ArrangeDialog />
    </>
  );
}

function Importing(): ReactNode {
  const loading = useImporting((state) => state.loading);
  if (!loading) return null;
  return (
    <div className="notice loading raised" role="status">
      <div>
        <p className="clip">
          Adding {loading.name} <span className="muted">{loading.step}…</span>
        </p>
        <progress aria-label="Adding" value={loading.fraction} />
      </div>
      <button type="button" className="button" onClick={cancelImport}>
        Cancel
      </button>
    </div>
  );
}

/** It stays while the model is selected. */
function Added(): ReactNode {
  const added = useImporting((state) => state.added);
  const isSelected = useStore((state) => added !== undefined && state.selection.at(-1) === added.key);
  const item = useItem(isSelected ? added?.key : undefined);
  if (!added || !item) return null;
  const { key, warnings } = added;
  const frame = (): void => void frameOnceEvaluated(key);
  return (
    <section className="notice added raised" aria-label="Added model">
      <div className="row">
        <Check className="accent" />
        <span className="clip">Added {item.name}</span>
        <span className="muted numbers spacer">{item.bounds ? extent(item.bounds) : 'It has nothing to show.'}</span>
        <UnitChoice itemKey={key} onChange={frame} />
        <UpChoice itemKey={key} onChange={frame} />
        <IconButton icon={X} label="Dismiss" onClick={() => useImporting.setState({ added: undefined })} />
      </div>
      {warnings.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
        <ul aria-label="Left out or repaired" tabIndex={0}>
          {[...new Set(warnings)].slice(0, WARNINGS_SHOWN).map((warning) => (
            <li key={warning}>
              <TriangleAlert className="warning" /> {warning}
            </li>
          ))}
          {warnings.length > WARNINGS_SHOWN && (
            <li>And {count(warnings.length - WARNINGS_SHOWN)} more, in Problems.</li>
          )}
        </ul>
      )}
    </section>
  );
}

function NoLight(): ReactNode {
  const evaluation = useEvaluations(({ edited }) => edited);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each evaluation may change the answer
  const isDark = useAnswer(useCallback(() => query.hasNoLight(), [evaluation]));
  if (!isDark) return null;
  const addSky = (): void => editScene('Add a sky', (scene) => withSource(scene, { sky: {} }));
  return (
    <section className="notice raised" aria-label="No light">
      <LightbulbOff className="warning" />
      <p>Nothing lights this scene.</p>
      <button type="button" className="button" onClick={() => runCommand('add-directional')}>
        Add a Sun
      </button>
      <button type="button" className="button" onClick={addSky}>
        Add a Sky
      </button>
    </section>
  );
}
