import { proxy } from 'comlink';
import { DEFAULT_FRAME_RATE, framePath, framesBetween, lastFrameOf } from '../../engine/render/frames.ts';
import { DEFAULT_SIZE } from '../../engine/render/settings.ts';
import { engine, onSession } from '../app/engine.ts';
import { showPanel, useStore } from '../app/store.ts';
import { ask } from '../controls/ask.tsx';
import { count, stemOf } from '../controls/format.ts';
import { host } from '../host/host.ts';
import { chooseFolder } from '../picker/choose.ts';
import type { RenderListener, RenderRequest } from '../worker/render.ts';
import { addShot, markSaved } from './shots.ts';
import { FITTED, hasOwnCamera, lookOf, renderSection, useRender } from './state.ts';

const { getState, setState } = useRender;

/** Ends the wait for a render whose device has gone. */
let abandon: (() => void) | undefined;
onSession(() => abandon?.());

async function run(
  sequence?: RenderRequest['sequence'],
  write: RenderListener['write'] = async () => {},
): Promise<void> {
  const { size: [width, height] = DEFAULT_SIZE, samples, seconds, noise, region, denoise } = renderSection();
  const { usesViewCamera = !hasOwnCamera() } = getState();
  const guides = sequence?.format !== 'png';
  const settings = { width, height, samples, seconds, noise, region, denoise, guides };
  const request = { settings, look: lookOf(renderSection()), usesViewCamera, sequence };
  const progress: RenderListener['progress'] = (progress, preview) =>
    setState(({ job }) => ({ job: job && { ...job, progress, preview: preview ?? job.preview } }));

  // The viewport would take half of the GPU.
  const { isPaused } = useStore.getState();
  useStore.setState({ isPaused: true });
  setState({ job: { frames: sequence?.frames.length }, errors: [], notice: undefined, framing: FITTED });
  showPanel('render');
  const lost = new Promise<never>((_, reject) => {
    abandon = () => reject(new Error('The GPU was reset, which ended the render.'));
  });
  const shot = await addShot('Render', async () => {
    const { kept, errors } = await Promise.race([
      (await engine).renders.render(request, proxy({ progress, write })),
      lost,
    ]);
    setState({ errors });
    return kept;
  });
  if (shot && sequence) markSaved(shot);
  abandon = undefined;
  useStore.setState({ isPaused });
  setState({ job: undefined, ...(shot && { shown: shot.id, reference: undefined, layer: undefined, boost: 0 }) });
}

export async function renderStill(): Promise<void> {
  if (getState().job) showPanel('render');
  else await run();
}

/** The frames that a sequence would have now. Left alone, they are those of the whole animation. */
export function frameRangeOf(
  { first = 0, last }: { first?: number; last?: number },
  duration: number,
  frameRate: number,
) {
  return [first, Math.max(first, last ?? lastFrameOf(duration, frameRate))] as const;
}

export async function renderFrames(): Promise<void> {
  const { file, scene } = useStore.getState();
  if (getState().job) return showPanel('render');
  const folder = file && (await chooseFolder());
  if (!file || !folder) return;
  const { format, ...range } = getState().sequence;
  const { frameRate = DEFAULT_FRAME_RATE } = renderSection();
  const nameOf = (frame: number): string => framePath(`${stemOf(file.path)}.####.${format}`, frame);
  const frames = await sparing(folder, framesBetween(...frameRangeOf(range, scene?.duration ?? 0, frameRate)), nameOf);
  if (frames.length === 0 || getState().job) return;

  let written = 0;
  await run({ frames, frameRate, format }, async (frame, bytes) => {
    await host.writeOutput(folder, nameOf(frame), bytes);
    written++;
  });
  const share = written < frames.length ? `${count(written)} of ` : '';
  setState({ notice: `Wrote ${share}${count(frames.length, 'frame')} to ${folder}` });
}

/** Asks before it replaces any. Resolves to the frames to render. */
async function sparing(folder: string, frames: number[], nameOf: (frame: number) => string): Promise<number[]> {
  // Some file systems take no notice of case.
  const present = new Set((await host.listOutputs(folder)).map((name) => name.toLowerCase()));
  const missing = frames.filter((frame) => !present.has(nameOf(frame).toLowerCase()));
  if (missing.length === frames.length) return frames;
  const answer = await ask({
    title: `The folder already has ${count(frames.length - missing.length)} of these frames`,
    detail: folder,
    choices: missing.length > 0 ? ['Render the rest', 'Replace'] : ['Replace'],
  });
  if (answer === undefined) return [];
  return answer === 'Replace' ? frames : missing;
}

export function endRender(how: 'cancel' | 'finishNow'): void {
  setState(({ job }) => ({ job: job && { ...job, isEnding: true } }));
  void engine.then(({ renders }) => renders[how]());
}
