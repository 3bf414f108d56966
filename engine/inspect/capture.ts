/** One sample's ray tree, as plain data. */
import type { Value, Vec3 } from '../scene/scene.ts';

export interface SamplePlace {
  /** 0,0 is the top left. */
  x: number;
  y: number;
  /** From 0. */
  sample: number;
}

export interface Capture extends SamplePlace {
  /** What the instrumented kernel returned. Zero if the sample failed. */
  radiance: Vec3;
  /** What the renderer's own kernel returns for the same sample, and whether that is within 1e-4 of it. */
  rendered: Vec3;
  agrees: boolean;
  /** In the order they began. The first is ray generation. */
  events: CapturedEvent[];
  /** Whether the sample had more events than a capture holds. Those that are here are the first. */
  isCut: boolean;
  /** The first event that met the search, if one was given. */
  match?: number;
  hints: Hint[];
}

/** A likely mistake, found from the events. */
export interface Hint {
  kind: 'fault' | 'assertion' | 'non-finite' | 'self-hit' | 'opaque' | 'idle-miss' | 'order';
  event: number;
  text: string;
}

export interface SourcePlace {
  file: string;
  line: number;
  column: number;
}

/** The names in a value's type. A struct has `fields`; a vector, a matrix or an array has `element`. */
export interface TypeShape {
  name: string;
  fields?: { name: string; type: TypeShape }[];
  element?: TypeShape;
}

export interface Ray {
  origin: Vec3;
  tMin: number;
  direction: Vec3;
  tMax: number;
}

export interface HitFacts {
  t: number;
  position: Vec3;
  instance: number;
  /** The instance's and the material's names. */
  object: string;
  material: string;
  geometry: number;
  primitive: number;
  instanceId: number;
  /** 254 for a front face, 255 for a back face, or what reportHit was given. */
  hitKind: number;
  /** With the ray's flags applied. */
  isOpaque: boolean;
  /** Absent for a procedural primitive. The normal is the triangle's own, and faces the ray. */
  triangle?: { barycentrics: [number, number]; normal: Vec3 };
  objectRay: Pick<Ray, 'origin' | 'direction'>;
  /** Absent for a ray query, which uses no table. */
  record?: HitRecordSum;
}

/** index = offset + stride × geometry + instanceOffset */
export interface HitRecordSum {
  index: number;
  offset: number;
  stride: number;
  geometry: number;
  instanceOffset: number;
  /** The hit group there. Absent for a null record, or one past the table's end. */
  group?: string;
}

interface EventBase {
  /** An index into the events, or null for the first. */
  parent: number | null;
  place?: SourcePlace;
}

/** `payloadAfter` is null where the sample ended, or the capture was cut, first. */
export interface Passing {
  payloadType?: TypeShape;
  payloadBefore: Value | null;
  payloadAfter: Value | null;
}

export const STAGE_EVENT_KINDS = [
  'ray-generation',
  'intersection',
  'any-hit',
  'closest-hit',
  'miss',
  'callable',
] as const;

export interface StageEvent extends EventBase, Passing {
  kind: (typeof STAGE_EVENT_KINDS)[number];
  shader: string;
  attributes?: { type: TypeShape; value: Value };
  /** What each intrinsic that is valid here returns. */
  builtIns: Record<string, Value>;
  /** How an any-hit stage ended. */
  verdict?: 'accepted' | 'ignored' | 'ended-search';
  /** What ray generation returned. */
  result?: Value;
}

interface RayEventBase extends EventBase {
  ray: Ray;
  flags: number;
  mask: number;
  /** The light path that leads along this ray, ending at the eye: `DSE`. */
  path: string;
  /** Absent where the search never finished. A miss has no `hit`. */
  outcome?: { hit?: HitFacts; boxes: number; triangles: number };
}

export interface TraceEvent extends RayEventBase, Passing {
  kind: 'trace';
  tableOffset: number;
  tableStride: number;
  missIndex: number;
}

export interface QueryEvent extends RayEventBase {
  kind: 'query';
}

export interface CallEvent extends EventBase, Passing {
  kind: 'call';
  index: number;
}

/** A non-opaque triangle or a procedural box. A box's `hit.t` is the best so far, until a query commits it. */
export interface CandidateEvent extends EventBase {
  kind: 'candidate';
  hit: HitFacts;
  accepted: boolean;
}

export interface ReportEvent extends EventBase {
  kind: 'report';
  t: number;
  position: Vec3;
  hitKind: number;
  attributes: { type: TypeShape; value: Value };
  /** `outside` is outside the ray's current interval. */
  outcome?: 'outside' | 'ignored' | 'accepted';
}

export interface PrintEvent extends EventBase {
  kind: 'print';
  values: { label: string; type: TypeShape; value: Value }[];
}

export interface ProblemEvent extends EventBase {
  kind: 'assert' | 'fault';
  message: string;
}

export interface BounceEvent extends EventBase {
  kind: 'bounce';
  path: string;
}

/** Light that `markLight` let onto a whole path, such as `LDSE`. */
export interface LightEvent extends EventBase {
  kind: 'light';
  path: string;
  radiance: Vec3;
  isFiltered: boolean;
}

export type RayEvent = TraceEvent | QueryEvent;

export type CapturedEvent =
  | StageEvent
  | RayEvent
  | CallEvent
  | CandidateEvent
  | ReportEvent
  | PrintEvent
  | ProblemEvent
  | BounceEvent
  | LightEvent;

export const isStageEvent = (event: CapturedEvent): event is StageEvent => 'shader' in event;
export const isRayEvent = (event: CapturedEvent): event is RayEvent => 'ray' in event;

/** The event itself if it passes the test, or else the nearest of its ancestors that does. */
export function enclosing<T extends CapturedEvent>(
  events: readonly CapturedEvent[],
  index: number | null,
  test: (event: CapturedEvent) => event is T,
): { index: number; event: T } | undefined {
  for (let at = index; at !== null; at = events[at].parent) {
    const event = events[at];
    if (test(event)) return { index: at, event };
  }
  return undefined;
}

export const pointAt = ({ origin, direction }: Ray, t: number): Vec3 => [
  origin[0] + t * direction[0],
  origin[1] + t * direction[1],
  origin[2] + t * direction[2],
];
