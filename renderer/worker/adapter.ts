import type { GpuChoice } from '../../preload/host.ts';

export interface AdapterFacts {
  name: string;
  isSoftware: boolean;
  vendor: string;
  architecture: string;
  features: string[];
  limits: Record<string, number>;
}

const OPTIONS: Record<GpuChoice, GPURequestAdapterOptions> = {
  automatic: { powerPreference: 'high-performance' },
  'high-performance': { powerPreference: 'high-performance' },
  'low-power': { powerPreference: 'low-power' },
  software: { forceFallbackAdapter: true },
};

const RETRY_MS = 500;

/** After a reset the GPU takes a moment to return, which is what further `attempts` are for. */
export async function findAdapter(choice: GpuChoice, attempts: number): Promise<GPUAdapter | undefined> {
  const adapter = await navigator.gpu?.requestAdapter(OPTIONS[choice]).catch(() => null);
  if (adapter || attempts <= 1) return adapter ?? undefined;
  await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  return findAdapter(choice, attempts - 1);
}

export function adapterFacts({ info, features, limits }: GPUAdapter): AdapterFacts {
  const { description, vendor, architecture, isFallbackAdapter } = info;
  // They are getters of the prototype.
  const names = Object.keys(Object.getPrototypeOf(limits)) as (keyof GPUSupportedLimits)[];
  return {
    name: description || `${vendor} ${architecture}`.trim() || 'Unnamed adapter',
    isSoftware: isFallbackAdapter,
    vendor,
    architecture,
    features: [...features].sort(),
    limits: Object.fromEntries(names.sort().map((name) => [name, Number(limits[name])])),
  };
}
