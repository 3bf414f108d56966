/** Reads a capture of the shipped path tracer, or of a copy of it, as the steps of one path. */
import type { Vec3 } from '../scene/scene.ts';
import type { Capture, HitFacts, TraceEvent } from './capture.ts';

/** These follow `shaders/library/light_sampling.wgsl`. */
export const ENVIRONMENT = 0xffff_ffff;
export const GLOWING_OBJECT = 0x4000_0000;

/** The part of `SurfacePayload` in `shaders/pipelines/path_tracer.wgsl` that is read here. */
interface Found {
  emission: Vec3;
  emissionSource: number;
  albedo: Vec3;
  light?: Vec3;
  lightSource?: number;
}

export interface Contribution {
  source: number;
  /** What it adds to the sample, before roulette and clamping. */
  amount: number;
}

export interface PathStep {
  /** Absent where the ray left the scene. */
  hit?: HitFacts;
  /** Light that the ray itself met. */
  met: Contribution;
  /** Light that was aimed at from the hit. */
  aimed?: Contribution & { blocker?: HitFacts };
  /** Whether the surface passed no light on. */
  absorbs: boolean;
}

const strength = (color: readonly number[]): number => Math.max(...color);
const times = (a: readonly number[], b: readonly number[]): number[] => a.map((each, i) => each * b[i]);

const foundBy = ({ payloadAfter }: TraceEvent): Found | undefined =>
  typeof payloadAfter === 'object' && payloadAfter && 'emissionSource' in payloadAfter && 'albedo' in payloadAfter
    ? (payloadAfter as unknown as Found)
    : undefined;

/** Empty for any other pipeline. */
export function pathSteps({ events }: Capture): PathStep[] {
  const traces = events.filter((event) => event.kind === 'trace');
  let throughput = [1, 1, 1];
  return traces.flatMap((trace, i) => {
    const found = foundBy(trace);
    if (!found) return [];
    const step: PathStep = {
      hit: trace.outcome?.hit,
      met: { source: found.emissionSource, amount: strength(times(throughput, found.emission)) },
      absorbs: strength(times(throughput, found.albedo)) === 0,
    };
    const shadow = traces[i + 1];
    if (shadow && !foundBy(shadow) && found.light) {
      const blocker = shadow.outcome?.hit;
      step.aimed = {
        source: found.lightSource ?? ENVIRONMENT,
        amount: strength(times(throughput, found.light)),
        blocker,
      };
    }
    throughput = times(throughput, found.albedo);
    return step;
  });
}
