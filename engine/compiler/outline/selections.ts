import { u32Type } from 'wesl/core';
import { groupBy } from '../../scene/records.ts';
import type { ShaderTable } from '../../scene/scene.ts';
import type { Linker } from '../front/linker.ts';
import type { Site } from '../lower/split.ts';
import {
  areLegalFlags,
  findTargets,
  hitRecordIndex,
  knownInteger,
  type LinkedTable,
  stagesIn,
  type TableUse,
} from '../lower/targets.ts';
import * as make from '../make.ts';
import { groupStages } from '../stages.ts';
import type { Selection } from './outline.ts';
import { attempt } from './places.ts';

const [FLAGS, MISS_INDEX] = [0, 4];

export interface Tables {
  linked: LinkedTable;
  /** It keeps the names that did not link. */
  named: ShaderTable;
  linker: Linker;
}

/** The compiler stops at a call's first mistake. Hiding an argument's value from it lets it find the others. */
const hide = (site: Site, operand: number): Site => ({
  ...site,
  operands: site.operands.with(operand, make.use(make.local('hidden', u32Type))),
});

/** What one call selects, from all the places where it is inlined. */
export function selectionsOf(sites: readonly Site[], tables: Tables): Selection[] {
  const found = sites.flatMap((site) =>
    site.kind === 'callShader'
      ? indexedSelections(site, 'callable', knownInteger(site.operands[0]), tables)
      : [
          ...hitSelections(hide(site, MISS_INDEX), tables),
          ...indexedSelections(hide(site, FLAGS), 'miss', knownInteger(site.operands[MISS_INDEX]), tables),
        ],
  );
  const merged = groupBy(found, ({ table, shader, problem }) =>
    JSON.stringify([table, shader, shader === undefined && Boolean(problem)]),
  );
  return [...merged.values()].map((alike) => ({
    ...alike[0],
    records: [...new Set(alike.flatMap(({ records }) => records))].sort((a, b) => a - b),
    runs: [...new Set(alike.flatMap(({ runs }) => runs))],
    isDynamic: alike.every(({ isDynamic }) => isDynamic),
    problem: alike.find(({ problem }) => problem)?.problem,
  }));
}

function indexedSelections(
  site: Site,
  table: 'miss' | 'callable',
  index: number | undefined,
  { linked, named, linker }: Tables,
): Selection[] {
  const { result, errors } = attempt(() => findTargets(site, linked, linker).indexed);
  const isDynamic = index === undefined;
  const records = isDynamic
    ? linked[table].flatMap((stage, i) => (stage && result?.stages.has(stage) ? [i] : []))
    : [table === 'miss' ? index & 0xffff : index];
  return records.map((record) => {
    const stage = linked[table][record];
    const runs = result && stage ? [stage.name] : [];
    const { shader } = named[table][record] ?? {};
    return { table, shader, records: [record], runs, isDynamic, problem: errors[0]?.message };
  });
}

function hitSelections(written: Site, { linked, named, linker }: Tables): Selection[] {
  const [flags = 0, , offset, stride] = written.operands.map(knownInteger);
  const site = areLegalFlags(flags) ? written : hide(written, FLAGS);
  const judge = (uses: TableUse[]) =>
    attempt(() => {
      const { closestHit, anyHit, intersection } = findTargets(site, { ...linked, uses }, linker);
      return new Set(stagesIn(closestHit, anyHit, intersection));
    });
  const isDynamic = offset === undefined || stride === undefined;
  const select = (record: number, { result, errors }: ReturnType<typeof judge>): Selection => {
    const runs = groupStages(linked.hit[record]).flatMap((stage) => (stage && result?.has(stage) ? [stage.name] : []));
    const { shader } = named.hit[record] ?? {};
    return { table: 'hit', shader, records: [record], runs, isDynamic, problem: errors[0]?.message };
  };

  if (isDynamic) {
    const verdict = judge([]);
    return linked.hit.map((_, record) => select(record, verdict)).filter(({ runs }) => runs.length > 0);
  }
  const verdicts = new Map<string, ReturnType<typeof judge>>();
  return linked.uses.map((use) => {
    const record = hitRecordIndex(offset, stride, use);
    const key = [record < linked.hit.length, use.mask, use.opaque, use.procedural, named.hit[record]?.shader].join();
    const verdict = verdicts.get(key) ?? judge([use]);
    verdicts.set(key, verdict);
    return select(record, verdict);
  });
}
