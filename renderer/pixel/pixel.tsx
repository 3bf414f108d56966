import type { ReactNode } from 'react';
import { useStore } from '../app/store.ts';
import { Empty, Fact, Section } from '../controls/facts.tsx';
import { count } from '../controls/format.ts';
import { LOUPE_CENTRE, Loupe, usePixel } from './loupe.tsx';

const CHANNELS = ['Red', 'Green', 'Blue', 'Alpha'];

export function Pixel(): ReactNode {
  const { u, v } = useStore((state) => state.pointer);
  const pixel = usePixel(u, v);
  if (!pixel) return <Empty>Point at the picture to read a pixel. Values appear once it is at full size.</Empty>;
  return (
    <div className="panel">
      <Loupe pixel={pixel} />
      <Section title="Under the pointer">
        <Fact label="Position">
          {pixel.x}, {pixel.y} px
        </Fact>
        <Fact label="Mean of">{count(pixel.samples, 'sample')}</Fact>
        <Fact label="Display">{pixel.loupe[LOUPE_CENTRE]?.slice(0, 3).join(', ')} sRGB</Fact>
      </Section>
      {[['Linear', pixel.linear] as const, ...Object.entries(pixel.layers)].map(([title, values]) => (
        <Section key={title} title={title}>
          {CHANNELS.map((channel, i) => (
            <Fact key={channel} label={channel}>
              {values[i].toPrecision(5)}
            </Fact>
          ))}
        </Section>
      ))}
    </div>
  );
}
