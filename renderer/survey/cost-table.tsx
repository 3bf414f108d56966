import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { type CSSProperties, type ReactNode, useMemo, useRef, useState } from 'react';
import type { Cost } from '../../engine/inspect/counts.ts';
import { regionTotal } from '../../engine/inspect/survey.ts';
import { useStore } from '../app/store.ts';
import { count } from '../controls/format.ts';
import type { Heat } from '../worker/surveys.ts';
import { type CostRow, materialRows, objectRows, type Sort, sortRows } from './cost-rows.ts';
import { inPixels } from './region.ts';
import { MEASURE_NAMES, MEASURES, useSurvey } from './state.ts';

const ROW_HEIGHT = 20;
const STILL_TESTED = 'Culled triangles that share a tree with others are still tested, but never hit.';

export function CostTable({ heat }: { heat: Heat }): ReactNode {
  const objects = useStore((state) => state.objects);
  const measure = useSurvey((state) => state.measure ?? 'rays');
  const region = useSurvey((state) => state.region);
  const isStale = useSurvey((state) => state.result === undefined);
  const [group, setGroup] = useState('objects');
  const [chosen, setChosen] = useState<Sort>();
  const { by, isDescending } = chosen ?? { by: measure, isDescending: true };
  const rows = useMemo(() => {
    const named = group === 'objects' ? objectRows(heat, objects) : materialRows(heat);
    return sortRows([...named, { name: 'Rays that miss', ...heat.counts.missed }], { by, isDescending });
  }, [heat, objects, group, by, isDescending]);
  const regionCost = useMemo(() => {
    if (!region) return undefined;
    const bounds = inPixels(region, heat.maps.rays);
    return Object.fromEntries(MEASURE_NAMES.map((name) => [name, regionTotal(heat, name, ...bounds)])) as Cost;
  }, [heat, region]);

  const scroller = useRef<HTMLTableSectionElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });

  const sortOf = (column: Sort['by']) => (column === by ? (isDescending ? 'descending' : 'ascending') : undefined);
  const sorter = (column: Sort['by'], label: string): ReactNode => (
    <button
      type="button"
      className="row"
      onClick={() => setChosen({ by: column, isDescending: column === by ? !isDescending : column !== 'name' })}
    >
      {column === by && (isDescending ? <ArrowDown /> : <ArrowUp />)}
      {label}
    </button>
  );
  return (
    <table className="costs column" aria-label="Counts" aria-busy={isStale}>
      <thead>
        <tr className="muted">
          <th scope="col" className="row" aria-sort={sortOf('name')}>
            {sorter('name', 'Name')}
            <select aria-label="Count by" value={group} onChange={({ target }) => setGroup(target.value)}>
              <option value="objects">By object</option>
              <option value="materials">By material</option>
            </select>
          </th>
          {MEASURE_NAMES.map((name) => (
            <th key={name} scope="col" aria-sort={sortOf(name)}>
              {sorter(name, MEASURES[name].label)}
            </th>
          ))}
        </tr>
        <Row row={{ name: 'Whole picture', ...heat.counts.total }} />
        {regionCost && <Row row={{ name: 'Region', ...regionCost }} />}
      </thead>
      <tbody ref={scroller} style={{ '--height': `${list.getTotalSize()}px` } as CSSProperties}>
        {list.getVirtualItems().map(({ index, start }) => (
          <Row key={index} row={rows[index]} top={start} />
        ))}
      </tbody>
    </table>
  );
}

function Row({ row, top }: { row: CostRow; top?: number }): ReactNode {
  const { name, key, culled } = row;
  const isSelected = useStore((state) => key !== undefined && state.selection.includes(key));
  const rule = culled && `${culled.isPartly ? 'In part: ' : ''}${culled.reason}`;
  return (
    <tr style={{ top }} aria-current={isSelected}>
      <th scope="row" className="row" title={rule ? `${name}\n${rule}` : name}>
        {key === undefined ? (
          <span className="clip">{name}</span>
        ) : (
          <button type="button" className="clip" onClick={() => useStore.setState({ selection: [key] })}>
            {name}
          </button>
        )}
        {rule && <span className="clip warning spacer">{rule}</span>}
      </th>
      {MEASURE_NAMES.map((measure) => (
        <td
          key={measure}
          title={culled && measure === 'triangles' && row.triangles > 0 ? STILL_TESTED : undefined}
          className={row[measure] === 0 ? 'numbers muted' : 'numbers'}
        >
          {count(row[measure])}
        </td>
      ))}
    </tr>
  );
}
