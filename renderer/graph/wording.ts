import type { Argument, CallOutline, Payload } from '../../engine/compiler/outline/outline.ts';
import type { StageKind } from '../../engine/compiler/tree.ts';
import type { HitGroup } from '../../engine/scene/scene.ts';

/** In the order in which they run. */
export const GROUP_SLOTS = [
  ['intersection', 'intersection'],
  ['anyHit', 'any_hit'],
  ['closestHit', 'closest_hit'],
] as const satisfies readonly (readonly [keyof HitGroup, StageKind])[];

export const KIND_LABELS: Readonly<Record<StageKind, string>> = {
  ray_generation: 'Ray generation',
  intersection: 'Intersection',
  any_hit: 'Any-hit',
  closest_hit: 'Closest-hit',
  miss: 'Miss',
  callable: 'Callable',
};

/** The classes that give a stage's colour. */
export const toneOf = (kind: StageKind): string => `stage ${kind.replace('_', '-')}`;

export const sizesOf = ({ packedBytes, wgslBytes }: Payload): string => `${packedBytes} B packed · ${wgslBytes} B WGSL`;

export const SIZE_RULES = 'Packed: four bytes a scalar, as the tracer stores it. WGSL: padded by its alignment rules.';

export const hex = (value: number): string => `0x${value.toString(16).padStart(2, '0')}`;

/** "Skip closest hit shader" */
export function flagLabel(constant: string): string {
  const words = constant.slice('RAY_FLAG_'.length).replaceAll('_', ' ');
  return words[0] + words.slice(1).toLowerCase();
}

/** As much of it as fits on a node. */
export const shortFlagLabel = (constant: string): string =>
  flagLabel(constant)
    .toLowerCase()
    .replace(/ (and end search|shader|primitives)$|-?(?<= facing) triangles$/, '');

export function callLabel({ id, kind, routine }: CallOutline): string {
  const ordinal = Number(id.slice(id.lastIndexOf('.') + 1));
  return `${kind} in ${routine}${ordinal > 0 ? `, call ${ordinal + 1}` : ''}`;
}

export const whyFixed = ({ origin }: Argument): string =>
  origin === 'caller' ? 'set by its callers' : 'computed at run time';

/** Compiler messages start in lower case, to follow a place. */
export const sentence = (message: string): string => message[0].toUpperCase() + message.slice(1).replace(/\.?$/, '.');

/** "a, b +3" */
export function someOf(names: readonly string[], shown = 2): string {
  const rest = names.length - shown;
  return rest > 0 ? `${names.slice(0, shown).join(', ')} +${rest}` : names.join(', ');
}
