import { FileWarning, Gpu, History, type LucideIcon, Unlink, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { runAgain } from '../app/engine.ts';
import { showError, useStore } from '../app/store.ts';
import { fileName } from '../controls/format.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { DESK_COMMANDS } from '../settings/commands.ts';
import { CHOICE_NAMES, useGpu } from '../settings/gpu.ts';
import { useAutosave } from './autosave.ts';
import { keepMine, loadFromDisk } from './disk.ts';
import { discard, putOff, restore, useRecovery } from './recovery.ts';
import { nameOf, relink } from './relink.ts';
import './bars.css';

/** Locating one finds those beside it, so the rest can wait. */
const MOST_MISSING = 3;

interface BarProps {
  icon: LucideIcon;
  /** By their labels. */
  actions?: Record<string, () => unknown>;
  onDismiss?(): void;
  children: ReactNode;
}

function Bar({ icon: Icon, actions = {}, onDismiss, children }: BarProps): ReactNode {
  return (
    <div className="bar row" role="alert">
      <Icon className="warning" />
      <p>{children}</p>
      {Object.entries(actions).map(([label, act]) => (
        <button key={label} type="button" className="button" onClick={() => Promise.resolve(act()).catch(showError)}>
          {label}
        </button>
      ))}
      {onDismiss && <IconButton icon={X} label="Hide this message" onClick={onDismiss} />}
    </div>
  );
}

/** Bars rather than dialogs, since they come unasked and must not take a keystroke for an answer. */
export function Bars(): ReactNode {
  return (
    <div className="bars">
      <GpuBars />
      <Recoveries />
      <Conflicts />
      <MissingFiles />
    </div>
  );
}

function Conflicts(): ReactNode {
  return useStore((state) => state.conflicts).map((change) => {
    const problem = 'problem' in change ? change.problem : undefined;
    const actions = { 'Load from Disk': () => loadFromDisk(change), 'Keep Mine': () => keepMine(change) };
    return (
      <Bar key={change.file} icon={FileWarning} actions={problem ? {} : actions}>
        <b>{change.file}</b> changed on disk, and{' '}
        {problem ? `does not open: ${problem}` : 'you have unsaved edits in it.'}
      </Bar>
    );
  });
}

function MissingFiles(): ReactNode {
  const missing = useStore((state) => state.missing) ?? [];
  const [hidden, setHidden] = useState<string>();
  const key = missing.map(({ problem }) => problem).join('\n');
  if (missing.length === 0 || key === hidden) return null;
  return missing.slice(0, MOST_MISSING).map((lost, index) => (
    <Bar
      key={lost.file}
      icon={Unlink}
      actions={lost.kind === 'source' ? {} : { 'Locate…': () => relink(lost) }}
      onDismiss={index === 0 ? () => setHidden(key) : undefined}
    >
      <b>{nameOf(lost)}</b> is missing from the picture, and stays in the scene.{' '}
      <span className="muted">{lost.problem}</span>
      {index === MOST_MISSING - 1 && missing.length > MOST_MISSING && ` And ${missing.length - MOST_MISSING} more.`}
    </Bar>
  ));
}

const moment = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function Recoveries(): ReactNode {
  const offers = useRecovery((state) => state.offers);
  const failure = useAutosave((state) => state.failure);
  return (
    <>
      {offers.map((offer) => (
        <Bar
          key={offer.id}
          icon={History}
          actions={{ Restore: () => restore(offer), 'Discard…': () => discard(offer) }}
          onDismiss={() => putOff(offer)}
        >
          Unsaved work on <b title={offer.path}>{fileName(offer.path)}</b> was kept from {moment.format(offer.savedAt)}.
        </Bar>
      ))}
      {failure && <Bar icon={FileWarning}>Your latest edits are not autosaved. {failure}</Bar>}
    </>
  );
}

function GpuBars(): ReactNode {
  const { failed, loss, isAbsent } = useGpu();
  const settings = { 'Settings…': DESK_COMMANDS.settings };
  return (
    <>
      {failed && (
        <Bar icon={Gpu} actions={settings} onDismiss={() => useGpu.setState({ failed: undefined })}>
          The GPU choice <b>{CHOICE_NAMES[failed]}</b> did not start, so Rayscope is back on Automatic.
        </Bar>
      )}
      {isAbsent && (
        <Bar icon={Gpu} actions={settings}>
          Nothing can be traced without WebGPU. Another choice of GPU may have it.
        </Bar>
      )}
      {loss?.isHeld && (
        <Bar icon={Gpu} actions={{ 'Run Again': runAgain, ...settings }}>
          The GPU was reset, perhaps by a shader that ran too long. Your work is intact.
        </Bar>
      )}
      {loss && !loss.isHeld && (
        <Bar icon={Gpu} onDismiss={() => useGpu.setState({ loss: undefined })}>
          The GPU was reset, so the picture started again. Your work is intact.
        </Bar>
      )}
    </>
  );
}
