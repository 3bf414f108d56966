import { app } from 'electron';
import { z } from 'zod';
import type { Gpu, GpuChoice } from '../../preload/host.ts';
import { gpuSwitches, NO_GPU_FOUND } from '../services/chromium-switches.ts';
import { mayHaveGpu } from '../services/software-drivers.ts';

const hasGpu = (): boolean => mayHaveGpu() && !process.argv.includes(NO_GPU_FOUND);

/** When it was started by its binary on a Wayland desktop, and not by the launcher or a desktop entry. */
export function needsX11(): boolean {
  const { WAYLAND_DISPLAY, DISPLAY } = process.env;
  const isChosen = process.argv.some((argument) => argument.startsWith('--ozone-platform'));
  return process.platform === 'linux' && Boolean(WAYLAND_DISPLAY && DISPLAY) && !isChosen && hasGpu();
}

export function applyGpuChoice(choice: GpuChoice): void {
  // Otherwise a shader that resets the GPU twice blocks WebGPU until the app restarts.
  app.disableDomainBlockingFor3DAPIs();
  for (const each of gpuSwitches(choice, hasGpu())) {
    const [name, value] = each.slice(2).split('=');
    if (value === undefined) app.commandLine.appendSwitch(name);
    else app.commandLine.appendSwitch(name, value);
  }
}

const VENDORS: Record<number, string> = {
  4098: 'AMD',
  4203: 'Apple',
  4318: 'NVIDIA',
  20803: 'Qualcomm',
  32902: 'Intel',
};
/** None, Microsoft's and Google's: these are software. */
const NOT_GPUS = [0, 0x1414, 0x1ae0, 0xffff];
/** Chromium's `gl::GpuPreference`. */
const CHOICES: Record<number, GpuChoice> = { 2: 'low-power', 3: 'high-performance' };

const gpuInfo = z.object({
  gpuDevice: z.array(
    z.object({
      vendorId: z.number(),
      deviceId: z.number(),
      deviceString: z.string().optional(),
      gpuPreference: z.number().default(0),
    }),
  ),
});

/** Electron rejects where the GPU is disabled, and promises nothing of the answer's shape. */
export async function listGpus(): Promise<Gpu[]> {
  const devices = gpuInfo.safeParse(await app.getGPUInfo('basic').catch(() => undefined)).data?.gpuDevice ?? [];
  return devices
    .filter(({ vendorId }) => !NOT_GPUS.includes(vendorId))
    .map(({ vendorId, deviceId, deviceString, gpuPreference }) => ({
      name: deviceString || `${VENDORS[vendorId] ?? 'Unknown'} GPU${deviceId ? ` 0x${deviceId.toString(16)}` : ''}`,
      choice: CHOICES[gpuPreference],
    }));
}
