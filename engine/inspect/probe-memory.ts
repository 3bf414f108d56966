import type { CompiledPipeline } from '../compiler/compile.ts';
import { readBuffer, write } from '../tracer/buffers.ts';
import { FusedJob } from '../tracer/fused-job.ts';
import type { Pacer } from '../tracer/pacer.ts';
import { COLUMNS } from './counts.ts';
import type { PathPattern } from './light-paths.ts';
import { compileCondition, MAX_WATCHES, type Watch } from './payload-condition.ts';

/** These follow `shaders/runtime/probe`. */
const MODES = { capture: 1, survey: 2, count: 4, reverse: 8, filter: 16 } as const;
const SEARCHES = { 'non-finite': 1, assertion: 2, 'invalid-ray': 3, fault: 4, payload: 0, brightest: 0 } as const;
const WATCH_WORDS = 5;
const SETTINGS_WORDS = 9 + MAX_WATCHES * WATCH_WORDS + 37;
const LOG_HEADER_WORDS = 11;
/** Room for some 50,000 events with small payloads. */
const LOG_WORDS = 2 ** 20;

/** What to look for in the samples of a picture. A payload is tested as each stage leaves it. */
export type Search = { kind: Exclude<keyof typeof SEARCHES, 'payload'> } | { kind: 'payload'; condition: string };

/** What one captured sample leaves. A position counts words of the log, and is 0 for none. */
export interface Log {
  words: Uint32Array;
  isCut: boolean;
  matchPosition: number;
  faultPosition: number;
  /** Its place, kind, value and stage. */
  fault: number[];
  result: Float32Array;
}

export interface ProbeKernel {
  compiled: CompiledPipeline;
  kernel: GPUComputePipeline;
  pacer: Pacer;
}

export interface ProbeOptions {
  capture?: boolean;
  survey?: boolean;
  /** How many surfaces to keep counts for. Left out, nothing is counted. */
  surfaces?: number;
  reverse?: boolean;
  search?: Search;
  pattern?: PathPattern;
}

/** A job of the instrumented kernel, set up for one kind of run. */
export class ProbeJob extends FusedJob {
  private readonly counterWords: number;

  constructor(
    device: GPUDevice,
    { compiled, kernel, pacer }: ProbeKernel,
    { capture, survey, surfaces, reverse, search, pattern }: ProbeOptions,
  ) {
    const stageCountsAt = COLUMNS.place.length * compiled.places.length;
    const surfaceCountsAt = stageCountsAt + COLUMNS.stage.length * (1 + compiled.stages.length);
    const logAt = surfaces === undefined ? 0 : 2 * (surfaceCountsAt + COLUMNS.surface.length * (1 + surfaces));
    const framesAt = logAt + (capture ? LOG_WORDS : 1);
    const watches: Watch[] =
      search?.kind === 'payload' ? compileCondition(search.condition, compiled.payloadTypes) : [];
    super(device, compiled, kernel, pacer, SETTINGS_WORDS + framesAt);
    this.counterWords = logAt;

    const modes = { capture, survey, count: surfaces !== undefined, reverse, filter: pattern };
    const mode = Object.entries(MODES).reduce(
      (bits, [name, bit]) => (modes[name as keyof typeof MODES] ? bits | bit : bits),
      0,
    );
    const settings = new Uint32Array(SETTINGS_WORDS);
    const ids = [mode, search ? SEARCHES[search.kind] : 0, compiled.rayGeneration.id, 1 + compiled.layers.length];
    settings.set([...ids, stageCountsAt, surfaceCountsAt, logAt, framesAt, watches.length, ...watches.flat()]);
    if (pattern)
      settings.set(
        [pattern.start, pattern.accepting, ...pattern.letters, ...pattern.follow],
        9 + MAX_WATCHES * WATCH_WORDS,
      );
    write(device, this.work, settings, 4);
  }

  async readCounters(): Promise<Float64Array> {
    const words = await this.readWords(0, this.counterWords);
    return new Float64Array(words.length / 2).map((_, i) => words[2 * i] + words[2 * i + 1] * 2 ** 32);
  }

  async readLog(): Promise<Log> {
    const header = await this.readWords(this.counterWords, LOG_HEADER_WORDS);
    const length = Math.min(header[0], LOG_WORDS - LOG_HEADER_WORDS);
    const words = await this.readWords(this.counterWords + LOG_HEADER_WORDS, length);
    const [, matchPosition, faultPosition, ...fault] = header.subarray(0, 7);
    return {
      words,
      isCut: length < header[0],
      matchPosition,
      faultPosition,
      fault,
      result: new Float32Array(header.buffer, 28),
    };
  }

  private async readWords(first: number, count: number): Promise<Uint32Array> {
    return new Uint32Array(await readBuffer(this.device, this.work, 4 * (1 + SETTINGS_WORDS + first), 4 * count));
  }
}
