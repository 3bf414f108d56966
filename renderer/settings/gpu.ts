import { create } from 'zustand';
import { isShipped } from '../../engine/scene/shader-files.ts';
import type { GpuChoice, GpuStatus } from '../../preload/host.ts';
import { useStore } from '../app/store.ts';
import { desktop, host } from '../host/host.ts';
import { prepareToLeave } from '../project/save.ts';
import { filesOfVariant } from '../project/sources.ts';
import type { AdapterFacts } from '../worker/adapter.ts';
import type { Loss } from '../worker/index.ts';
import { log } from './log.ts';

export const CHOICE_NAMES: Record<GpuChoice, string> = {
  automatic: 'Automatic',
  'high-performance': 'High performance',
  'low-power': 'Low power',
  software: 'Software',
};

/** A second loss this soon is no accident. */
const REPEAT_MS = 60_000;

interface GpuState extends Partial<GpuStatus> {
  adapter?: AdapterFacts;
  /** Whether there is no device, and none is coming. */
  isAbsent?: boolean;
  /** The latest, while the user has not dealt with it. `isHeld` while nothing is traced. */
  loss?: Loss & { isHeld: boolean };
}

export const useGpu = create<GpuState>(() => ({}));

export const gpuInUse: Promise<GpuChoice> = host.gpuStatus().then(
  (status) => {
    useGpu.setState(status);
    if (status.failed) log(`The GPU choice ${status.failed} did not start, and was given up`);
    return status.inUse;
  },
  () => 'automatic',
);

export function gpuStarted(adapter: AdapterFacts): void {
  useGpu.setState({ adapter });
  const { name, isSoftware, features } = adapter;
  log(`Adapter for ${useGpu.getState().inUse}: ${name}${isSoftware ? ' (software)' : ''}, with ${features.join(' ')}`);
  host.reportGpu(true).catch(() => {});
}

export async function chooseGpu(chosen: GpuChoice): Promise<void> {
  await host.chooseGpu(chosen);
  useGpu.setState({ chosen, failed: undefined });
}

export async function relaunch(): Promise<void> {
  if (!(await prepareToLeave())) return;
  if (!(await host.relaunch(useStore.getState().file?.path ?? (await host.firstFile())))) location.reload();
}

/** There is no adapter, or it gave no device. A choice that fails at the start gives way to the automatic one. */
export async function giveUpGpu(error: Error | undefined, isAfterLoss: boolean): Promise<void> {
  const { inUse = 'automatic' } = useGpu.getState();
  const cause = error ? `No WebGPU device: ${error.message.split('\n')[0]}` : 'No WebGPU adapter';
  log(`${cause}, for the choice ${inUse}`);
  if (inUse !== 'automatic' && !isAfterLoss) {
    const hasFallenBack = await host.reportGpu(false).then(
      () => true,
      () => false,
    );
    if (hasFallenBack) return relaunch();
  }
  const advice = desktop
    ? 'update the GPU’s driver, or choose Software in Settings, which is slow but needs no GPU.'
    : 'update the GPU’s driver and the browser, or run `rayscope serve`, which opens a Chrome or Chromium that can trace in software.';
  const fatal = isAfterLoss
    ? 'The GPU did not come back. Your work is still here: save it, then relaunch.'
    : `${cause}: ${advice}`;
  useGpu.setState({ isAbsent: true, loss: undefined });
  useStore.setState({ fatal, adapter: undefined });
}

let lostAt = Number.NEGATIVE_INFINITY;

/**
 * Returns whether tracing must wait for the user. A reset does not say who caused it, and a few in a row can take the
 * whole system down, so any shader but a shipped one is suspect.
 */
export function explainLoss(loss: Loss): boolean {
  const { project, view } = useStore.getState();
  const hasOwnShaders = project !== undefined && !filesOfVariant(project, view.variant).every(isShipped);
  const isRepeat = performance.now() - lostAt < REPEAT_MS;
  const isHeld = isRepeat || (hasOwnShaders && !loss.wasDestroyed) || Boolean(useGpu.getState().loss?.isHeld);
  lostAt = performance.now();
  log(`The device was lost: ${loss.message}`);
  useGpu.setState({ loss: { ...loss, isHeld } });
  return isHeld;
}
