/** Words for events, shared by the command line and the app. */
import type { Value } from '../scene/scene.ts';
import type { CapturedEvent, HitFacts, Passing } from './capture.ts';

const FLAG_NAMES = [
  'FORCE_OPAQUE',
  'FORCE_NON_OPAQUE',
  'ACCEPT_FIRST_HIT_AND_END_SEARCH',
  'SKIP_CLOSEST_HIT_SHADER',
  'CULL_BACK_FACING_TRIANGLES',
  'CULL_FRONT_FACING_TRIANGLES',
  'CULL_OPAQUE',
  'CULL_NON_OPAQUE',
  'SKIP_TRIANGLES',
  'SKIP_PROCEDURAL_PRIMITIVES',
];

/** Without their RAY_FLAG_ prefix. */
export const flagNames = (flags: number): string[] => FLAG_NAMES.filter((_, bit) => (flags >> bit) & 1);

export const formatMask = (mask: number): string => `0x${(mask & 0xff).toString(16).padStart(2, '0')}`;

/** Whole numbers in full, and others to four digits. */
export function formatNumber(value: number): string {
  if (Number.isInteger(value) && Math.abs(value) < 2 ** 32) return String(value);
  const rounded = Number(value.toPrecision(4));
  return rounded !== 0 && Number.isFinite(rounded) && Math.abs(Math.log10(Math.abs(rounded))) > 4
    ? rounded.toExponential()
    : String(rounded);
}

export function formatValue(value: Value): string {
  if (typeof value === 'number') return formatNumber(value);
  if (typeof value !== 'object') return String(value);
  if (Array.isArray(value)) return `(${value.map(formatValue).join(', ')})`;
  return `{ ${Object.entries(value)
    .map(([name, field]) => `${name}: ${formatValue(field)}`)
    .join(', ')} }`;
}

/** The fields that differ, by their paths. A vector counts as one field. */
export function payloadChanges({
  payloadBefore,
  payloadAfter,
}: Passing): { path: string; before: Value; after: Value }[] {
  const compare = (path: string, before: Value, after: Value): ReturnType<typeof payloadChanges> => {
    const isLeaf =
      typeof before !== 'object' || (Array.isArray(before) && before.length <= 4 && typeof before[0] !== 'object');
    if (isLeaf) return String(before) === String(after) ? [] : [{ path: path || 'payload', before, after }];
    return Object.entries(before).flatMap(([key, field]) =>
      compare(
        Array.isArray(before) ? `${path}[${key}]` : path ? `${path}.${key}` : key,
        field,
        (after as Record<string, Value>)[key],
      ),
    );
  };
  return payloadBefore === null || payloadAfter === null ? [] : compare('', payloadBefore, payloadAfter);
}

const describeHit = ({ object, primitive, triangle }: HitFacts): string =>
  `'${object}' ${triangle ? 'triangle' : 'box'} ${primitive}`;

/** What happened, in one line, after the event's kind. */
export function summarise(event: CapturedEvent): string {
  switch (event.kind) {
    case 'trace':
    case 'query': {
      const hit = event.outcome?.hit;
      return hit
        ? `hits ${describeHit(hit)} at t = ${formatNumber(hit.t)}`
        : event.outcome
          ? 'misses'
          : 'did not finish';
    }
    case 'call':
      return `callable ${event.index}`;
    case 'candidate': {
      const { hit, accepted } = event;
      return `${describeHit(hit)}${hit.triangle ? ` at t = ${formatNumber(hit.t)}` : ''}: ${accepted ? 'accepted' : hit.triangle ? 'ignored' : 'no hit'}`;
    }
    case 'report':
      return `t = ${formatNumber(event.t)}: ${event.outcome === 'outside' ? 'outside the interval' : (event.outcome ?? 'did not finish')}`;
    case 'print':
      return event.values.map(({ label, value }) => `${label} = ${formatValue(value)}`).join(', ');
    case 'assert':
    case 'fault':
      return event.message;
    case 'bounce':
      return event.path;
    case 'light':
      return `${event.path} ${formatValue(event.radiance)}${event.isFiltered ? ', filtered out' : ''}`;
    default:
      return `${event.shader}${event.verdict ? `: ${event.verdict.replace('-', ' the ')}` : ''}`;
  }
}
