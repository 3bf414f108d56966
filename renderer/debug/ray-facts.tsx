import type { ReactNode } from 'react';
import type { HitFacts, RayEvent } from '../../engine/inspect/capture.ts';
import { formatMask, formatNumber } from '../../engine/inspect/format.ts';
import { describeSum } from '../../engine/inspect/record-sum.ts';
import { Fact, Section } from '../controls/facts.tsx';
import { count } from '../controls/format.ts';
import { ValueText } from './value-table.tsx';
import { describeFlags } from './wording.ts';

const FACES: Record<number, string> = { 254: 'Front face', 255: 'Back face' };

export function RaySection({ title, event }: { title: string; event: RayEvent }): ReactNode {
  const { ray, flags, mask, path, outcome } = event;
  return (
    <Section title={title}>
      <Fact label="Origin">
        <ValueText value={ray.origin} />
      </Fact>
      <Fact label="Direction">
        <ValueText value={ray.direction} />
      </Fact>
      <Fact label="Interval">
        t from {formatNumber(ray.tMin)} to {formatNumber(ray.tMax)}
      </Fact>
      <Fact label="Flags">{describeFlags(flags)}</Fact>
      <Fact label="Mask">{formatMask(mask)}</Fact>
      <Fact label="Light path">{path}</Fact>
      {event.kind === 'trace' && (
        <Fact label="Table">
          offset {event.tableOffset}, stride {event.tableStride}, miss index {event.missIndex}
        </Fact>
      )}
      {outcome && (
        <Fact label="Tested">
          {count(outcome.boxes, 'box', 'boxes')}, {count(outcome.triangles, 'triangle')}
        </Fact>
      )}
    </Section>
  );
}

export function HitSection({ title, hit }: { title: string; hit: HitFacts }): ReactNode {
  const { triangle, record } = hit;
  return (
    <Section title={title}>
      <Fact label="Object">{hit.object}</Fact>
      <Fact label="Material">{[hit.material, hit.isOpaque ? 'opaque' : 'not opaque'].filter(Boolean).join(', ')}</Fact>
      <Fact label="Primitive">
        {triangle ? 'triangle' : 'box'} {hit.primitive}, geometry {hit.geometry}, instance {hit.instance}
      </Fact>
      <Fact label="t">
        <ValueText value={hit.t} />
      </Fact>
      <Fact label="Hit point">
        <ValueText value={hit.position} />
      </Fact>
      {triangle && (
        <>
          <Fact label="Normal">
            <ValueText value={triangle.normal} />
          </Fact>
          <Fact label="Barycentrics">
            <ValueText value={triangle.barycentrics} />
          </Fact>
        </>
      )}
      <Fact label="Hit kind">{FACES[hit.hitKind] ?? hit.hitKind}</Fact>
      {record && (
        <>
          <Fact label="Hit record">{describeSum(record).replace('record ', '')}</Fact>
          <Fact label="Hit group">{record.group ?? 'None'}</Fact>
        </>
      )}
    </Section>
  );
}
