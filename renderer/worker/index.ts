import { expose, proxy } from 'comlink';
import { InputError } from '../../engine/errors.ts';
import type { ReadFile } from '../../engine/files.ts';
import { describeTimer } from '../../engine/profile/timer.ts';
import { requestTracerDevice } from '../../engine/tracer/device.ts';
import { Tracer } from '../../engine/tracer/tracer.ts';
import type { GpuChoice } from '../../preload/host.ts';
import { type AdapterFacts, adapterFacts, findAdapter } from './adapter.ts';
import { buildThreads } from './build-threads.ts';
import type { Report } from './report.ts';
import { presenterOf } from './screen.ts';
import { Session } from './session.ts';
import { sliced } from './slices.ts';

export interface Loss {
  message: string;
  /** Otherwise the GPU was reset, perhaps because a shader ran too long. */
  wasDestroyed: boolean;
}

/** The page's side. */
export interface Listener {
  read: ReadFile;
  report(update: Partial<Report>): void;
  started(adapter: AdapterFacts): void;
  lost(loss: Loss): void;
}

/** Makes a device and a session on it. Undefined where there is no adapter. */
async function start(canvas: OffscreenCanvas, choice: GpuChoice, attempts: number, page: Listener) {
  const adapter = await findAdapter(choice, attempts);
  if (!adapter || !canvas.getContext('webgpu')) return undefined;
  const facts = adapterFacts(adapter);
  const { name, isSoftware } = facts;
  let isLost = false;
  const report = sliced((message) => void (isLost || page.report(message)));
  report({ adapter: { name, isSoftware } });

  const device = await requestTracerDevice(adapter);
  report({ timer: await describeTimer(device) });
  const tracer = new Tracer(device, { threads: buildThreads, isEditable: true });

  const onCanvas = presenterOf(canvas, device, 'opaque');

  const session = new Session({
    tracer,
    adapter: name,
    isSoftware,
    // An error loses its class on the way from the page.
    read: (path) => page.read(path).catch((error: Error) => Promise.reject(new InputError(error.message))),
    report,
    present: (size, draw) => void (isLost || onCanvas(size, draw)),
  });
  page.started(facts);
  void device.lost.then(({ message, reason }) => {
    isLost = true;
    session.stop();
    page.lost({ message: message.split('\n')[0], wasDestroyed: reason === 'destroyed' });
  });
  return proxy(session);
}

export type Start = typeof start;

expose(start);
