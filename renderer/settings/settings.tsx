import { type ReactNode, useState } from 'react';
import { version } from '../../package.json';
import { GPU_CHOICES, type Gpu, type GpuChoice, type StartScene, startSceneIn } from '../../preload/host.ts';
import { showError, useSettings } from '../app/store.ts';
import { Fact } from '../controls/facts.tsx';
import { bytes, count } from '../controls/format.ts';
import { useAnswer } from '../controls/use-answer.ts';
import { host } from '../host/host.ts';
import { closeDeskDialog } from './commands.ts';
import { CHOICE_NAMES, chooseGpu, relaunch, useGpu } from './gpu.ts';
import { saveLog } from './log.ts';

const DESCRIPTIONS: Record<GpuChoice, string> = {
  automatic: 'The GPU that the system offers',
  'high-performance': 'Of two GPUs, the discrete one',
  'low-power': 'Of two GPUs, the integrated one',
  software: 'The CPU. Slow, but it needs no driver',
};

const listGpus = (): Promise<Gpu[]> => host.listGpus();

export function Settings(): ReactNode {
  return (
    <>
      <GpuChoices />
      <AdapterInUse />
      <General />
      <section className="section">
        <h3>Rayscope {version}</h3>
        <div className="row">
          <p className="muted spacer">For a bug report, the log has versions, the adapter, file names and errors.</p>
          <button type="button" className="button" onClick={() => saveLog().catch(showError)}>
            Save Log…
          </button>
        </div>
      </section>
    </>
  );
}

function GpuChoices(): ReactNode {
  const { chosen, inUse, isAbsent } = useGpu();
  const gpus = useAnswer(listGpus);
  const [error, setError] = useState<string>();
  function onRelaunch(): void {
    closeDeskDialog();
    relaunch().catch(showError);
  }
  return (
    <section className="section">
      <h3 id="gpu-heading">GPU</h3>
      <p className="muted">
        {!gpus && 'Looking for GPUs…'}
        {gpus &&
          (gpus.length > 0
            ? `Found: ${gpus.map(({ name }) => name).join(', ')}.`
            : 'No GPU was found on this machine.')}
      </p>
      <div className="gpu-choices" role="radiogroup" aria-labelledby="gpu-heading">
        {GPU_CHOICES.map((choice) => (
          <label key={choice}>
            <input
              type="radio"
              name="gpu"
              checked={choice === chosen}
              onChange={() => chooseGpu(choice).catch(({ message }: Error) => setError(message))}
            />
            <b>{CHOICE_NAMES[choice]}</b>
            <span className="muted">{gpus?.find((gpu) => gpu.choice === choice)?.name ?? DESCRIPTIONS[choice]}</span>
          </label>
        ))}
      </div>
      {error && (
        <p className="error" role="alert">
          {error}
        </p>
      )}
      {(chosen !== inUse || isAbsent) && (
        <div className="row">
          <p className="spacer">The choice takes effect at the next launch.</p>
          <button type="button" className="button primary" onClick={onRelaunch}>
            Relaunch
          </button>
        </div>
      )}
    </section>
  );
}

/** WebGPU's name for a limit says whether it is in bytes. */
function limitText(name: string, value: number): string {
  if (/Workgroup(Size[XYZ])$/.test(name) || !/(Size|Alignment|Stride)$/.test(name)) return count(value);
  return value >= 2 ** 20 ? bytes(value) : count(value, 'byte');
}

function AdapterInUse(): ReactNode {
  const adapter = useGpu((state) => (state.isAbsent ? undefined : state.adapter));
  if (!adapter) return null;
  const { name, isSoftware, limits, features } = adapter;
  return (
    <section className="section numbers">
      <h3>Adapter in use</h3>
      <dl>
        <Fact label="Name">
          {name} {isSoftware && <span className="badge warning">Software</span>}
        </Fact>
        <Fact label="Largest buffer">{bytes(limits.maxStorageBufferBindingSize)}</Fact>
        <Fact label="Largest texture">{count(limits.maxTextureDimension2D)} px a side</Fact>
      </dl>
      <details>
        <summary>
          {count(features.length, 'feature')} and {count(Object.keys(limits).length, 'limit')}
        </summary>
        <p className="adapter-features">{features.join(', ')}</p>
        <dl className="adapter-limits">
          {Object.entries(limits).map(([limit, value]) => (
            <Fact key={limit} label={limit}>
              {limitText(limit, value)}
            </Fact>
          ))}
        </dl>
      </details>
    </section>
  );
}

const START_SCENE_NAMES: Record<StartScene, string> = {
  showcase: 'Courtyard',
  welcome: 'Welcome',
  studio: 'A new scene',
};

const readStartScene = (): Promise<StartScene> => host.readSettings().then(startSceneIn);

interface OptionsProps<T extends string> {
  label: string;
  names: Record<T, string>;
  value?: T;
  onChange(value: T): void;
}

function Options<T extends string>({ label, names, value, onChange }: OptionsProps<T>): ReactNode {
  return (
    <Fact label={label}>
      <div className="row options" role="radiogroup" aria-label={label}>
        {(Object.keys(names) as T[]).map((each) => (
          <label key={each} className="row">
            <input type="radio" name={label} checked={each === value} onChange={() => onChange(each)} />
            {names[each]}
          </label>
        ))}
      </div>
    </Fact>
  );
}

function General(): ReactNode {
  const { theme, keymap } = useSettings();
  const stored = useAnswer(readStartScene);
  const [chosen, setChosen] = useState<StartScene>();
  function chooseStartScene(startScene: StartScene): void {
    setChosen(startScene);
    host.writeSettings({ startScene }).catch(showError);
  }
  return (
    <section className="section">
      <h3>General</h3>
      <dl>
        <Options
          label="Theme"
          names={{ dark: 'Dark', light: 'Light' }}
          value={theme}
          onChange={(theme) => useSettings.setState({ theme })}
        />
        <Options
          label="Viewport keys"
          names={{ default: 'Default', blender: 'Blender' }}
          value={keymap}
          onChange={(keymap) => useSettings.setState({ keymap })}
        />
        <Options label="Start with" names={START_SCENE_NAMES} value={chosen ?? stored} onChange={chooseStartScene} />
      </dl>
    </section>
  );
}
