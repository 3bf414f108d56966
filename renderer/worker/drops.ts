import type { Exclusion } from '../../engine/scene/evaluation/instances.ts';
import { groupBy } from '../../engine/scene/records.ts';

/** A rule may drop a million instances, and the page gets only this many of them. */
const MAX_LISTED = 1000;

/** What one culling rule drops. */
export interface Drops {
  /** What its reasons start with. The listed ones have only the rest. */
  rule: string;
  count: number;
  first: Exclusion[];
}

export function dropsByRule(excluded: readonly Exclusion[]): Drops[] {
  return [...groupBy(excluded, ({ reason }) => reason.slice(0, reason.indexOf(':')))].map(([rule, all]) => ({
    rule,
    count: all.length,
    first: all.slice(0, MAX_LISTED).map((each) => ({ ...each, reason: each.reason.slice(rule.length + 2) })),
  }));
}
