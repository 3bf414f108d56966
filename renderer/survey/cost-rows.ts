import { type Cost, type Measure, noCost } from '../../engine/inspect/counts.ts';
import type { ObjectRow } from '../worker/report.ts';
import type { Culled, Heat } from '../worker/surveys.ts';

export interface CostRow extends Cost {
  name: string;
  /** An object's key. */
  key?: string;
  culled?: Culled;
}

export interface Sort {
  by: Measure | 'name';
  isDescending: boolean;
}

/** Those with any cost, and those that a rule dropped. */
export function objectRows({ counts }: Heat, objects: readonly ObjectRow[]): CostRow[] {
  const costs = new Map(counts.byObject.map((cost) => [cost.instance, cost]));
  return objects.flatMap(({ key, name, culled }, instance) => {
    const cost = costs.get(instance);
    return cost || culled ? { ...(cost ?? noCost()), key, name, culled } : [];
  });
}

export function materialRows({ counts: { byMaterial }, culledMaterials }: Heat): CostRow[] {
  const costly = new Set(byMaterial.map(({ name }) => name));
  const idle = [...culledMaterials.keys()].filter((name) => !costly.has(name)).map((name) => ({ name, ...noCost() }));
  return [...byMaterial, ...idle].map((row) => ({ ...row, culled: culledMaterials.get(row.name) }));
}

const names = new Intl.Collator('en', { numeric: true });

/** Among equals the culled come first, so that they are not lost under everything else that counts zero. */
export function sortRows(rows: readonly CostRow[], { by, isDescending }: Sort): CostRow[] {
  const order = (a: CostRow, b: CostRow): number => (by === 'name' ? names.compare(a.name, b.name) : a[by] - b[by]);
  return [...rows].sort((a, b) => (isDescending ? order(b, a) : order(a, b)) || Number(!a.culled) - Number(!b.culled));
}
