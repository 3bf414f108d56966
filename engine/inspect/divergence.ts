import { type CapturedEvent, type HitFacts, isRayEvent, isStageEvent } from './capture.ts';
import { formatValue, payloadChanges, summarise } from './format.ts';

export interface Divergence {
  /** An event of each tree. Where one tree has nothing to match the other's event, it is the parent there. */
  a: number;
  b: number;
  /** The first thing that differs, and what it is in each. */
  what: string;
  values: [a: string, b: string];
}

type Difference = Pick<Divergence, 'what' | 'values'> | undefined;
type Events = readonly CapturedEvent[];

/** These only tell about the work, and do none of it. */
const REMARKS: readonly CapturedEvent['kind'][] = ['print', 'bounce', 'light'];

/**
 * Where two ray trees of one sample part, in the order that things happened. It looks at what was done and not how:
 * flags, table indices and the payloads of stages with different names may differ while the trees still agree.
 */
export function firstDivergence(a: Events, b: Events): Divergence | undefined {
  const [childrenOfA, childrenOfB] = [a, b].map(listChildren);

  function walk(i: number, j: number): Divergence | undefined {
    const at = (difference: Difference): Divergence | undefined => difference && { a: i, b: j, ...difference };
    const [inA, inB] = [childrenOfA[i], childrenOfB[j]];
    const [restOfA, restOfB] = [inA.filter((k) => !isCandidate(a[k])), inB.filter((k) => !isCandidate(b[k]))];
    let found = at(onEntry(a[i], b[j]));
    // Which candidates a ray meets depends on the tree, so only those that both met are compared.
    const candidatesOfB = new Map(inB.filter((k) => isCandidate(b[k])).map((k) => [primitiveOf(b[k]), k]));
    for (const k of inA) {
      const match = candidatesOfB.get(primitiveOf(a[k]));
      if (match !== undefined) found ??= walk(k, match);
    }
    found ??= at(onOutcome(a[i], b[j]));
    for (let n = 0; !found && n < Math.max(restOfA.length, restOfB.length); n++) {
      const [k, l] = [restOfA.at(n), restOfB.at(n)];
      const kinds = [k === undefined ? 'nothing' : a[k].kind, l === undefined ? 'nothing' : b[l].kind] as const;
      if (k !== undefined && l !== undefined && kinds[0] === kinds[1]) found = walk(k, l);
      else found = { a: k ?? i, b: l ?? j, what: 'the next event', values: [...kinds] };
    }
    return found ?? at(onExit(a[i], b[j]));
  }

  return a.length > 0 && b.length > 0 ? walk(0, 0) : undefined;
}

function listChildren(events: Events): number[][] {
  const children = events.map((): number[] => []);
  for (const [i, { parent, kind }] of events.entries()) {
    if (parent !== null && !REMARKS.includes(kind)) children[parent].push(i);
  }
  return children;
}

const isCandidate = ({ kind }: CapturedEvent): boolean => kind === 'candidate';

const nameOf = (hit?: HitFacts): string => (hit ? `${hit.object}/${hit.geometry}/${hit.primitive}` : '');

const primitiveOf = (event: CapturedEvent): string => (event.kind === 'candidate' ? nameOf(event.hit) : '');

type Fields = Parameters<typeof payloadChanges>[0]['payloadBefore'];

function firstField(describe: (path: string) => string, a: Fields, b: Fields): Difference {
  const [change] = payloadChanges({ payloadBefore: a, payloadAfter: b });
  if (!change) return undefined;
  const rounded = [change.before, change.after].map(formatValue);
  const [inA, inB] = rounded[0] === rounded[1] ? [change.before, change.after].map(String) : rounded;
  return { what: describe(change.path), values: [inA, inB] };
}

function payloadDifference(a: CapturedEvent, b: CapturedEvent, when: 'payloadBefore' | 'payloadAfter'): Difference {
  if (!isStageEvent(a) || !isStageEvent(b) || a.shader !== b.shader) return undefined;
  if (JSON.stringify(a.payloadType) !== JSON.stringify(b.payloadType)) return undefined;
  return firstField((path) => `${path} ${when === 'payloadBefore' ? 'before' : 'after'} ${a.shader}`, a[when], b[when]);
}

function onEntry(a: CapturedEvent, b: CapturedEvent): Difference {
  if (isRayEvent(a) && isRayEvent(b)) return firstField((path) => `the ray's ${path}`, { ...a.ray }, { ...b.ray });
  return payloadDifference(a, b, 'payloadBefore');
}

function onOutcome(a: CapturedEvent, b: CapturedEvent): Difference {
  if (!isRayEvent(a) || !isRayEvent(b)) return undefined;
  const [inA, inB] = [a.outcome?.hit, b.outcome?.hit];
  const isSame = nameOf(inA) === nameOf(inB) && inA?.t === inB?.t;
  return isSame ? undefined : { what: 'what the ray finds', values: [summarise(a), summarise(b)] };
}

function onExit(a: CapturedEvent, b: CapturedEvent): Difference {
  if (isRayEvent(a) || a.kind === 'call') return undefined;
  if (!isStageEvent(a) || !isStageEvent(b)) {
    const values: [string, string] = [summarise(a), summarise(b)];
    return values[0] === values[1] ? undefined : { what: `the ${a.kind}`, values };
  }
  return (
    payloadDifference(a, b, 'payloadAfter') ??
    firstField(() => `the verdict of ${a.shader}`, a.verdict ?? null, b.verdict ?? null) ??
    firstField(() => `the result of ${a.shader}`, a.result ?? null, b.result ?? null)
  );
}
