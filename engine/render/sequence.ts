import type { Scene } from '../scene/scene.ts';
import type { Tracer } from '../tracer/tracer.ts';
import { type Progress, type Render, type RenderHooks, renderPicture } from './render.ts';
import type { RenderSettings } from './settings.ts';

export interface Sequence {
  /** Frame 0 is at time 0. */
  frames: readonly number[];
  frameRate: number;
  sceneAt(time: number): Scene;
}

/** Its fraction and its estimate are of the whole sequence, if that has several frames. */
export type SequenceProgress = Progress & { frame: number };

/** Yields each frame when it is done, and ends after one that has no picture. */
export async function* renderSequence(
  tracer: Tracer,
  { frames, frameRate, sceneAt }: Sequence,
  settings: RenderSettings,
  hooks: Omit<RenderHooks, 'onProgress'> & { onProgress?(progress: SequenceProgress): unknown } = {},
): AsyncGenerator<Render & { frame: number }> {
  const started = performance.now();
  for (const [done, frame] of frames.entries()) {
    hooks.signal?.throwIfAborted();
    const frameStarted = performance.now();
    const onProgress = (progress: Progress) => {
      if (frames.length === 1) return hooks.onProgress?.({ ...progress, frame });
      const within = progress.step === 'Rendering' ? progress.fraction : 1;
      const fraction = (done + within) / frames.length;
      const [before, since] = [(frameStarted - started) / 1000, (performance.now() - frameStarted) / 1000];
      const frameSeconds = done > 0 ? before / done : since + (progress.secondsLeft ?? Number.NaN);
      const left = Math.max(frameSeconds * (frames.length - done) - since, 0);
      return hooks.onProgress?.({ ...progress, frame, fraction, secondsLeft: Number.isNaN(left) ? undefined : left });
    };
    await tracer.setScene(sceneAt(frame / frameRate));
    const render = await renderPicture(tracer, settings, { ...hooks, onProgress });
    yield { ...render, frame };
    if (!render.picture || hooks.enough?.aborted) return;
  }
}
