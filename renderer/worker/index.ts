import { expose, proxy } from 'comlink';
import { InputError } from '../../engine/errors.ts';
import type { ReadFile } from '../../engine/files.ts';
import { describeTimer } from '../../engine/profile/timer.ts';
import { requestTracerDevice } from '../../engine/tracer/device.ts';
import { Tracer } from '../../engine/tracer/tracer.ts';
import type { Size } from './frame-loop.ts';
import type { Report } from './report.ts';
import { Session } from './session.ts';

const NO_ADAPTER =
  'No WebGPU adapter: update the GPU driver, or run `rayscope serve`, which opens a browser that can trace in software.';

/** Rejects with one line for the user when this machine cannot trace. */
async function start(canvas: OffscreenCanvas, read: ReadFile, report: (update: Partial<Report>) => void) {
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' });
  const context = adapter && (canvas.getContext('webgpu') as GPUCanvasContext | null);
  if (!adapter || !context) throw new InputError(NO_ADAPTER);
  const { description, vendor, architecture, isFallbackAdapter } = adapter.info;
  const name = description || `${vendor} ${architecture}`.trim() || 'Unnamed adapter';
  report({ adapter: { name, isSoftware: isFallbackAdapter } });

  const device = await requestTracerDevice(adapter);
  context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat() });
  report({ timer: await describeTimer(device) });
  const tracer = new Tracer(device);

  // Resizing clears a canvas, so it is resized only with a picture to draw. The page stretches it over the viewport.
  function present({ width, height }: Size): void {
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    if (context) tracer.present(context.getCurrentTexture());
  }

  const session = new Session({
    tracer,
    adapter: name,
    isSoftware: isFallbackAdapter,
    // An error loses its class on the way from the page.
    read: (path) => read(path).catch((error: Error) => Promise.reject(new InputError(error.message))),
    report,
    present,
  });
  void device.lost.then(({ message }) => {
    session.stop();
    report({ fatal: `The GPU device was lost, so Rayscope must be restarted: ${message.split('\n')[0]}` });
  });
  return proxy(session);
}

export type Start = typeof start;

expose(start);
