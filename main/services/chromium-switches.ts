import { probeAdapters } from './adapter-probe.ts';
import { mayHaveGpu } from './software-drivers.ts';

/** Linux enables WebGPU for a few GPUs only, unless asked. */
const VULKAN = ['--enable-unsafe-webgpu', '--enable-features=Vulkan,VulkanFromANGLE', '--use-angle=vulkan'];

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

/** What Chromium or Electron needs in order to start, and to show a WebGPU canvas, on this machine. */
export async function chromiumSwitches(): Promise<string[]> {
  if (process.platform !== 'linux') return [];
  const hasGpu = mayHaveGpu() && (await probeAdapters()).some(({ software }) => !software);
  return [
    ...(hasGpu ? [...VULKAN, '--ozone-platform=x11'] : SOFTWARE_SWITCHES),
    // Chromium refuses to start as root with its sandbox on.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
}

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}
