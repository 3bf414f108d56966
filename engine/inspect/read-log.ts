import { f32Type, type Type, vecType } from 'wesl/core';
import type { PipelineFacts } from '../compiler/compile.ts';
import { diagnosticAt, type Span } from '../compiler/diagnostic.ts';
import { describeFault, FAULT_KINDS } from '../compiler/faults.ts';
import { REPORT_OUTCOMES } from '../compiler/lower/candidates.ts';
import { elementType } from '../compiler/make.ts';
import { decodeValue, shortTypeName } from '../compiler/words.ts';
import type { Scene, Value, Vec3 } from '../scene/scene.ts';
import {
  type CandidateEvent,
  type Capture,
  type CapturedEvent,
  enclosing,
  type HitFacts,
  isRayEvent,
  type Passing,
  pointAt,
  type Ray,
  type RayEvent,
  type ReportEvent,
  type SamplePlace,
  type SourcePlace,
  type StageEvent,
  type TypeShape,
} from './capture.ts';
import { pathName } from './light-paths.ts';
import type { Log } from './probe-memory.ts';
import { recordSum } from './record-sum.ts';

/** The methods of `LogReader` that read each kind of entry, in the order of `shaders/runtime/probe/log.wgsl`. */
const ENTRIES = [
  'stage',
  'stageEnd',
  'trace',
  'call',
  'return',
  'query',
  'candidate',
  'candidateEnd',
  'queryCommit',
  'outcome',
  'report',
  'reportEnd',
  'print',
  'assert',
  'bounce',
  'light',
] as const;
const VERDICTS = ['accepted', 'ignored', 'ended-search'] as const;
const RESULT_TYPE = vecType(4, f32Type);

export interface LogContext {
  compiled: PipelineFacts;
  scene: Scene;
  place: SamplePlace;
  size: { width: number; height: number };
}

/** Turns the probe's log into events. An entry that the log's end cuts short is dropped. */
export function readLog(log: Log, context: LogContext): Pick<Capture, 'events' | 'match'> {
  const reader = new LogReader(log.words, context);
  let match: number | undefined;
  try {
    while (reader.at < log.words.length) {
      reader[ENTRIES[reader.word()]](reader.word());
      if (reader.at === log.matchPosition) match = reader.latest;
      if (reader.at === log.faultPosition) reader.fault(log.fault);
    }
  } catch (error) {
    if (!(error instanceof EndOfLog)) throw error;
  }
  // A cut log still says how the sample ended.
  if (log.faultPosition > reader.at) reader.fault(log.fault);
  return { events: reader.events, match };
}

class EndOfLog extends Error {}

const shapes = new WeakMap<Type, TypeShape>();

function shapeOf(type: Type): TypeShape {
  const shape = shapes.get(type) ?? {
    name: shortTypeName(type),
    fields:
      type.kind === 'struct' ? type.members.map((each) => ({ name: each.name, type: shapeOf(each.type) })) : undefined,
    element: type.kind === 'struct' || type.kind === 'scalar' ? undefined : shapeOf(elementType(type)),
  };
  shapes.set(type, shape);
  return shape;
}

type Unplaced<Event> = Event extends CapturedEvent ? Omit<Event, 'parent' | 'place'> : never;

/** Each entry has a subject, which is its argument here: a stage's id, a place, a ray's number or an outcome. */
class LogReader {
  at = 0;
  readonly events: CapturedEvent[] = [];
  private readonly floats: Float32Array;
  private readonly open: number[] = [];
  /** The event that the last entry began or ended. */
  latest = 0;
  /** By ray number less one, its event and its latest candidate. */
  private readonly rays: { index: number; candidate?: CandidateEvent }[] = [];
  private readonly places = new Map<Span | undefined, SourcePlace>();

  constructor(
    private readonly words: Uint32Array,
    private readonly context: LogContext,
  ) {
    this.floats = new Float32Array(words.buffer, words.byteOffset, words.length);
  }

  word(): number {
    if (this.at === this.words.length) throw new EndOfLog();
    return this.words[this.at++];
  }

  stage(id: number): void {
    const { kind, name, span, payload, attributes } = this.context.compiled.stages[id - 1];
    const event = {
      kind: kind.replace('_', '-') as StageEvent['kind'],
      shader: name,
      ...this.passing(payload),
      attributes: attributes && this.typed(attributes),
      builtIns: this.builtIns(kind !== 'callable' && kind !== 'ray_generation'),
    };
    this.begin(event, span);
  }

  stageEnd(id: number): void {
    const { payload } = this.context.compiled.stages[id - 1];
    const verdict = VERDICTS[this.word()];
    const event = this.end<StageEvent>();
    if (event.kind === 'any-hit') event.verdict = verdict;
    if (event.kind === 'ray-generation') event.result = this.value(RESULT_TYPE);
    if (payload) event.payloadAfter = this.value(payload);
  }

  trace(place: number): void {
    const { span, types } = this.context.compiled.places[place];
    const [flags, mask, tableOffset, tableStride, missIndex] = Array.from({ length: 5 }, () => this.word());
    const common = { flags, mask, ray: this.ray(), path: pathName(this.word()) };
    this.begin({ kind: 'trace', ...common, tableOffset, tableStride, missIndex, ...this.passing(types?.[0]) }, span);
    this.rays.push({ index: this.latest });
  }

  call(place: number): void {
    const { span, types } = this.context.compiled.places[place];
    this.begin({ kind: 'call', index: this.word(), ...this.passing(types?.[0]) }, span);
  }

  return(place: number): void {
    const [type] = this.context.compiled.places[place].types as Type[];
    this.end<CapturedEvent & Passing>().payloadAfter = this.value(type);
  }

  query(place: number): void {
    const event = { flags: this.word(), mask: this.word(), ray: this.ray(), path: pathName(this.word()) };
    this.add({ kind: 'query', ...event }, this.spanOf(place));
    this.rays.push({ index: this.latest });
  }

  // The user's code runs between a query's entries, so they name their ray instead of nesting in it.
  candidate(number: number): void {
    const ray = this.rays[number - 1];
    const parent = this.events[ray.index] as RayEvent;
    this.add({ kind: 'candidate', hit: this.hit(parent), accepted: false }, undefined, ray.index);
    ray.candidate = this.events[this.latest] as CandidateEvent;
    ray.candidate.place = parent.place;
    if (parent.kind === 'trace') this.open.push(this.latest);
  }

  candidateEnd(accepted: number): void {
    this.end<CandidateEvent>().accepted = accepted !== 0;
  }

  queryCommit(number: number): void {
    const t = this.float();
    const { index, candidate } = this.rays[number - 1] ?? {};
    if (!candidate) return;
    candidate.accepted = true;
    Object.assign(candidate.hit, { t, position: pointAt((this.events[index] as RayEvent).ray, t) });
  }

  outcome(number: number): void {
    const event = this.events[this.rays[number - 1].index] as RayEvent;
    event.outcome = { boxes: this.word(), triangles: this.word(), hit: this.word() ? this.hit(event) : undefined };
  }

  report(place: number): void {
    const { span, types } = this.context.compiled.places[place];
    const [t, hitKind] = [this.float(), this.word()];
    const position = pointAt((this.currentRay() as RayEvent).ray, t);
    this.begin({ kind: 'report', t, position, hitKind, attributes: this.typed((types as Type[])[0]) }, span);
  }

  reportEnd(outcome: number): void {
    this.end<ReportEvent>().outcome = REPORT_OUTCOMES[outcome];
  }

  print(place: number): void {
    const { span, labels = [], types = [] } = this.context.compiled.places[place];
    this.add({ kind: 'print', values: types.map((type, i) => ({ label: labels[i], ...this.typed(type) })) }, span);
  }

  assert(place: number): void {
    const { span, labels } = this.context.compiled.places[place];
    this.add({ kind: 'assert', message: `${labels} does not hold` }, span);
  }

  bounce(place: number): void {
    this.add({ kind: 'bounce', path: pathName(this.word()) }, this.spanOf(place));
  }

  light(place: number): void {
    const event = { radiance: this.vector(), path: `L${pathName(this.word())}`, isFiltered: this.word() === 0 };
    this.add({ kind: 'light', ...event }, this.spanOf(place));
  }

  fault([place, kind, value, stageId]: number[]): void {
    const { compiled, scene } = this.context;
    const fault = { kind: FAULT_KINDS[kind], value, stageId, place: compiled.places[place] };
    const message = describeFault(fault, compiled, scene.pipeline, scene.table);
    // A bad result is found after ray generation has ended.
    this.add({ kind: 'fault', message }, fault.place.span, this.open.at(-1) ?? 0);
  }

  private add(event: Unplaced<CapturedEvent>, span: Span | undefined, parent = this.open.at(-1) ?? null): void {
    if (span && !this.places.has(span)) {
      const { file, line, column } = diagnosticAt(span, '');
      this.places.set(span, { file, line, column } as SourcePlace);
    }
    this.latest = this.events.push({ ...event, parent, place: this.places.get(span) }) - 1;
  }

  private begin(event: Unplaced<CapturedEvent>, span: Span | undefined): void {
    this.add(event, span);
    this.open.push(this.latest);
  }

  private end<Event extends CapturedEvent>(): Event {
    this.latest = this.open.pop() as number;
    return this.events[this.latest] as Event;
  }

  private spanOf(place: number): Span | undefined {
    return this.context.compiled.places[place].span;
  }

  private currentRay(): RayEvent | undefined {
    return enclosing(this.events, this.open.at(-1) ?? null, isRayEvent)?.event;
  }

  private float(): number {
    this.word();
    return this.floats[this.at - 1];
  }

  private vector(): Vec3 {
    return [this.float(), this.float(), this.float()];
  }

  private ray(): Ray {
    return { origin: this.vector(), tMin: this.float(), direction: this.vector(), tMax: this.float() };
  }

  private value(type: Type): Value {
    return decodeValue(type, () => this.word());
  }

  private typed(type: Type): { type: TypeShape; value: Value } {
    return { type: shapeOf(type), value: this.value(type) };
  }

  private passing(type: Type | undefined): Passing {
    return { payloadType: type && shapeOf(type), payloadBefore: type ? this.value(type) : null, payloadAfter: null };
  }

  private hit(event: RayEvent): HitFacts {
    const { instances, materials, table } = this.context.scene;
    const t = this.float();
    const [instance, geometry, primitive, instanceId, instanceOffset, hitKind, isTriangle, isOpaque] = Array.from(
      { length: 8 },
      () => this.word(),
    );
    const triangle = { barycentrics: [this.float(), this.float()] as [number, number], normal: this.vector() };
    const { name, subMeshes } = instances[instance];
    const hit: HitFacts = {
      t,
      position: pointAt(event.ray, t),
      instance,
      object: name,
      material: materials[subMeshes[geometry].material]?.name ?? '',
      geometry,
      primitive,
      instanceId,
      hitKind,
      isOpaque: isOpaque !== 0,
      triangle: isTriangle ? triangle : undefined,
      objectRay: { origin: this.vector(), direction: this.vector() },
    };
    if (event.kind === 'trace') hit.record = recordSum(event, geometry, instanceOffset, table);
    return hit;
  }

  private builtIns(hasRay: boolean): StageEvent['builtIns'] {
    const { place, size } = this.context;
    const always = {
      dispatchRaysIndex: [place.x, place.y, 0],
      dispatchRaysDimensions: [size.width, size.height, 1],
      sampleIndex: place.sample,
    };
    const trace = hasRay ? this.currentRay() : undefined;
    if (!trace) return always;

    const parent = this.events[this.open.at(-1) as number];
    const candidate = enclosing(
      this.events,
      this.open.at(-1) as number,
      (each): each is RayEvent | CandidateEvent => each === trace || each.kind === 'candidate',
    );
    const hit = candidate?.event.kind === 'candidate' ? candidate.event.hit : trace.outcome?.hit;
    const reported = parent.kind === 'report' ? parent : hit;
    const { origin, direction, tMin, tMax } = trace.ray;
    const ofRay = {
      worldRayOrigin: origin,
      worldRayDirection: direction,
      rayTMin: tMin,
      rayTCurrent: reported?.t ?? tMax,
      rayFlags: trace.flags,
    };
    if (!hit || !reported) return { ...ofRay, ...always };
    return {
      ...ofRay,
      instanceIndex: hit.instance,
      instanceId: hit.instanceId,
      geometryIndex: hit.geometry,
      primitiveIndex: hit.primitive,
      ...(parent.kind === 'candidate' && !hit.triangle ? {} : { hitKind: reported.hitKind }),
      objectRayOrigin: hit.objectRay.origin,
      objectRayDirection: hit.objectRay.direction,
      ...always,
    };
  }
}
