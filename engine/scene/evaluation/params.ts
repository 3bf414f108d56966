import type { Sections } from '../document/schema/document.ts';
import { isRecord, mapValues } from '../records.ts';
import type { Scene, Value } from '../scene.ts';
import { trackOf } from './keyframes.ts';

function rounded(value: Value): Value {
  if (typeof value === 'number') return Math.round(value);
  if (Array.isArray(value)) return value.map(rounded);
  return isRecord(value) ? mapValues(value as Record<string, Value>, rounded) : value;
}

/** The parameters that have keyframes, at one time. */
export function animatedParams(animations: Sections['paramAnimation'] = {}, time: number): Scene['params'] {
  return Object.fromEntries(
    Object.entries(animations).flatMap(([name, animation]) => {
      const value = trackOf(animation, (key) => key.value)?.(time);
      return value === undefined ? [] : [[name, animation.whole ? rounded(value) : value]];
    }),
  );
}
