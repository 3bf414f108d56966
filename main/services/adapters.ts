import { existsSync } from 'node:fs';
import { delimiter } from 'node:path';
import { InputError } from '../../engine/errors.ts';
import { requestTracerDevice } from '../../engine/tracer/device.ts';
import { type AdapterInfo, driverEnvironment, probeAdapters } from './adapter-probe.ts';
import { calmDawnPolling } from './calm-polling.ts';
import { findSoftwareDrivers, mayHaveGpu } from './software-drivers.ts';

export interface OpenDevice {
  device: GPUDevice;
  name: string;
  software: boolean;
}

export interface DeviceOptions {
  /** Part of an adapter's name, in any letter case. */
  adapter?: string;
}

/** Read once, as choosing a software driver sets them too. */
const userVariable = ['VK_DRIVER_FILES', 'VK_ICD_FILENAMES'].find((name) => process.env[name]);
const userDrivers = userVariable && process.env[userVariable];

/** Dawn crashes if an instance is collected while its devices live. */
const instances: GPU[] = [];

/** The system's adapters, then those of software drivers unless the user has chosen drivers. */
export async function listAdapters(): Promise<AdapterInfo[]> {
  const drivers = [undefined, ...(userDrivers ? [] : findSoftwareDrivers())];
  const adapters = (await Promise.all(drivers.map(probeAdapters))).flat();
  if (adapters.length === 0) throw noAdapterError();
  return adapters.filter((a, i) => i === adapters.findIndex((b) => a.name === b.name && a.backend === b.backend));
}

/** Opens the named adapter, or else the fastest GPU, or else a software driver. */
export async function openDevice({ adapter: wanted }: DeviceOptions = {}): Promise<OpenDevice> {
  if (wanted !== undefined) {
    const choice = await adapterNamed(wanted);
    const opened = await open(choice);
    if (!opened) throw new InputError(`The adapter ${choice.name} did not start.`);
    return opened;
  }
  const driversExist = !userDrivers || userDrivers.split(delimiter).some((path) => existsSync(path));
  const gpu = driversExist && mayHaveGpu() && (await open());
  if (gpu) return gpu;
  for (const driver of userDrivers ? [undefined] : [...findSoftwareDrivers(), undefined]) {
    const [choice] = await probeAdapters(driver);
    // One that works alone can still clash with libraries that the search for a GPU has loaded.
    const opened = choice && (await open(choice));
    if (opened) return opened;
  }
  throw noAdapterError();
}

async function adapterNamed(wanted: string): Promise<AdapterInfo> {
  const adapters = await listAdapters();
  const match = adapters.find(({ name }) => name.toLowerCase().includes(wanted.toLowerCase()));
  if (match) return match;
  throw new InputError(`No adapter is named "${wanted}". There are: ${adapters.map(({ name }) => name).join('; ')}.`);
}

async function open(choice?: AdapterInfo): Promise<OpenDevice | undefined> {
  Object.assign(process.env, driverEnvironment(choice?.driver));
  // Mesa's device selection layer looks for a desktop session, and complains where there is none.
  if (!process.env.XDG_RUNTIME_DIR) process.env.NODEVICE_SELECT ??= '1';
  const { create, globals } = await import('webgpu').catch((error: Error) => {
    throw new InputError(`WebGPU did not load: ${error.message.split('\n')[0]}`);
  });
  Object.assign(globalThis, globals);
  calmDawnPolling();
  // Dawn coarsens the GPU's clock to protect web pages' visitors, which a command has no need of.
  const options = ['disable-dawn-features=timestamp_quantization'];
  const gpu = create(choice ? [...options, `backend=${choice.backend}`, `adapter=${choice.name}`] : options);
  instances.push(gpu);
  let adapter: GPUAdapter | null = null;
  try {
    adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  } catch {
    // Dawn throws when no adapter has the name.
  }
  if (!adapter) return undefined;
  const name = choice?.name ?? adapter.info.device.replaceAll('-', ' ').trim();
  return { device: await requestTracerDevice(adapter), name, software: adapter.info.isFallbackAdapter };
}

function noAdapterError(): InputError {
  return new InputError(
    userDrivers
      ? `No WebGPU adapter: ${userVariable} is set to ${userDrivers}, which is no working Vulkan driver.`
      : 'No WebGPU adapter: install a driver for your GPU, or Chromium or a recent lavapipe to render in software.',
  );
}
