import type { Routine, Statement } from '../tree.ts';
import { visitParts } from '../walk.ts';
import { flatten } from './flatten.ts';
import { prune } from './prune.ts';

/** Dawn allows 127 levels, and counts a statement and its block as one each. */
const MAX_NESTING = 60;

/**
 * An entry point that does the same with less code. A driver would get there too, but it optimises each function again
 * in every caller, with structs in memory, and that is a third of its time.
 */
export function simplify(entry: Routine): Routine {
  try {
    const body = flatten(entry);
    prune(body);
    return nestingOf(body) > MAX_NESTING ? entry : { ...entry, body };
  } catch (error) {
    // Inlining made it too long or too deep.
    if (error instanceof RangeError) return entry;
    throw error;
  }
}

function nestingOf(block: Statement[]): number {
  let deepest = 0;
  const measure = (inner: Statement[]): void => {
    deepest = Math.max(deepest, nestingOf(inner));
  };
  for (const statement of block) visitParts(statement, () => {}, measure);
  return deepest + 1;
}
