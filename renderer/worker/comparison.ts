import type { Diagnostic } from '../../engine/compiler/diagnostic.ts';
import type { OpenScene } from '../../engine/scene/open.ts';
import type { Bitmap } from '../../engine/scene/scene.ts';
import type { LivePair } from './comparison/live-pair.ts';
import type { LiveReport, Parting, Progress, Source, TimingOutcome, TimingRequest } from './comparison/messages.ts';
import { diagnosticsOf } from './diagnostics.ts';
import type { FrameLoop, FrameStatus, Size, Tempo } from './frame-loop.ts';
import type { View } from './report.ts';

/** The open scene as last followed. While it has `errors`, `open` is older than the user's edits. */
export interface Subject {
  open: OpenScene;
  view: View;
  errors: readonly Diagnostic[];
}

export interface ComparerOptions {
  device: GPUDevice;
  adapter: string;
  isSoftware: boolean;
  /** The viewport's. It is held while the workspace is open. */
  loop: FrameLoop;
  tempo: Tempo;
  subject(): Subject | undefined;
  status(status: FrameStatus): void;
  fail(error: Error): void;
}

/** The Compare workspace's part of the worker. Between `close` and `open` it has nothing on the GPU. */
export class Comparer {
  readonly #options: ComparerOptions;
  /** Calls wait on this in the order they came. */
  #pair?: Promise<LivePair>;
  #pace: [sampleLimit: number, isPaused: boolean] = [1, false];
  #run?: AbortController;

  constructor(options: ComparerOptions) {
    this.#options = options;
  }

  get isOpen(): boolean {
    return this.#pair !== undefined;
  }

  open(canvases: OffscreenCanvas[], report: (update: Partial<LiveReport>) => void): void {
    this.close();
    this.#options.loop.hold(true);
    const pair: Promise<LivePair> = import('./comparison/live-pair.ts').then(({ LivePair }) => {
      const status = (status: FrameStatus): void => void (this.#pair === pair && this.#options.status(status));
      return new LivePair({ ...this.#options, canvases, report, status });
    });
    this.#pair = pair;
    this.pace(...this.#pace);
  }

  close(): void {
    this.stop('The run was stopped, as the workspace was left.');
    this.#withPair((pair) => pair.destroy());
    this.#pair = undefined;
    this.#options.loop.hold(false);
  }

  choose(sources: readonly Source[]): void {
    this.#withPair((pair) => pair.choose(sources));
  }

  /** For the session, once it has taken in a change. */
  follow(): void {
    this.#withPair((pair) => pair.follow());
  }

  resize(size: Size): void {
    this.#withPair((pair) => pair.resize(size));
  }

  pace(sampleLimit: number, isPaused: boolean): void {
    this.#pace = [sampleLimit, isPaused];
    this.#withPair((pair) => pair.pace(sampleLimit, isPaused));
  }

  showMap(isShown: boolean): void {
    this.#withPair((pair) => pair.showMap(isShown));
  }

  async part(x: number, y: number): Promise<Parting | undefined> {
    return (await this.#pair)?.part(x, y);
  }

  async readDisplay(): Promise<Bitmap | undefined> {
    return (await this.#pair)?.readDisplay();
  }

  /** Nothing else traces meanwhile. */
  async time(request: TimingRequest, onProgress: (progress: Progress) => void): Promise<TimingOutcome> {
    this.stop('Another run took over.');
    this.#run = new AbortController();
    const { signal } = this.#run;
    const opened = this.#pair;
    const { timeVariants } = await import('./comparison/timing.ts');
    const pair = await opened;
    return this.#options.loop.exclusive(async () => {
      const subject = this.#options.subject();
      if (!pair || !subject || signal.aborted) return { stopped: signal.reason ?? 'There is no scene to time.' };
      if (subject.errors.length > 0) return { refusal: subject.errors };
      try {
        return {
          report: await pair.loop.exclusive(() => timeVariants(this.#options, subject, request, signal, onProgress)),
        };
      } catch (error) {
        return signal.aborted ? { stopped: signal.reason } : { refusal: diagnosticsOf(error, subject.open.path) };
      }
    });
  }

  stop(reason: string): void {
    this.#run?.abort(reason);
  }

  #withPair(use: (pair: LivePair) => unknown): void {
    this.#pair?.then(use).catch(this.#options.fail);
  }
}
