import type { GpuChoice } from '../../preload/host.ts';
import { probeAdapters } from './adapter-probe.ts';
import { mayHaveGpu } from './software-drivers.ts';

/** Linux enables WebGPU for a few GPUs only, unless asked. */
const VULKAN = ['--enable-unsafe-webgpu', '--enable-features=Vulkan,VulkanFromANGLE', '--use-angle=vulkan'];

/** Chromium's Vulkan does not work with Wayland. It reads this before any script runs, so only a launcher can set it. */
export const X11 = '--ozone-platform=x11';

/** Otherwise a shader that resets the GPU twice blocks WebGPU until the browser restarts. */
export const KEEP_WEBGPU = '--disable-domain-blocking-for-3d-apis';

/** From the launcher, which can ask Vulkan, to Electron, which cannot before it is ready. */
export const NO_GPU_FOUND = '--no-gpu-found';

export const SOFTWARE_SWITCHES = [
  // With fewer of these five Chromium gives an adapter, then loses the device at the first frame.
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-webgpu-adapter=swiftshader',
  '--use-angle=swiftshader',
  // The page draws twice as fast on the CPU itself as through a GPU that the CPU imitates.
  '--disable-gpu-rasterization',
  '--disable-accelerated-2d-canvas',
];

/** On Windows, WebGPU ignores a page's preference and takes the GPU that Chromium itself draws with. */
const PREFERENCES: Record<GpuChoice, string[]> = {
  automatic: [],
  'high-performance': ['--force_high_performance_gpu'],
  'low-power': ['--force_low_power_gpu'],
  software: ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader'],
};

/** What Chromium or Electron needs in order to show a WebGPU canvas on the chosen adapter. */
export function gpuSwitches(choice: GpuChoice, hasGpu: boolean): string[] {
  if (process.platform === 'linux') {
    return choice === 'software'
      ? SOFTWARE_SWITCHES
      : [...(hasGpu ? VULKAN : SOFTWARE_SWITCHES), ...PREFERENCES[choice]];
  }
  const isBlockedByDefault = process.platform === 'win32' && process.arch === 'arm64';
  return [...(isBlockedByDefault ? ['--enable-unsafe-webgpu'] : []), ...PREFERENCES[choice]];
}

/** Only Linux is asked, as only its switches depend on the answer. */
export async function findsGpu(): Promise<boolean> {
  return process.platform !== 'linux' || (mayHaveGpu() && (await probeAdapters()).some(({ software }) => !software));
}

/** Those that must be on the command line of Chromium or Electron. */
export function launchSwitches(hasGpu: boolean): string[] {
  if (process.platform !== 'linux') return [];
  // Chromium refuses to start as root with its sandbox on.
  return [...(hasGpu ? [X11] : []), ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];
}

/** All that Chromium needs in order to start, and to show a WebGPU canvas, on this machine. */
export async function chromiumSwitches(choice: GpuChoice = 'automatic'): Promise<string[]> {
  const hasGpu = await findsGpu();
  return [...gpuSwitches(choice, hasGpu), ...launchSwitches(hasGpu), KEEP_WEBGPU];
}

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}
