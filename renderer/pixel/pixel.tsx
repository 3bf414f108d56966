import { type ReactNode, useCallback } from 'react';
import { engine } from '../app/engine.ts';
import { useStore } from '../app/store.ts';
import { bytesToHex } from '../controls/color.ts';
import { Empty, Fact, Section } from '../controls/facts.tsx';
import { count } from '../controls/format.ts';
import { useAnswer } from '../controls/use-answer.ts';
import { LOUPE_SIDE } from '../worker/report.ts';
import './pixel.css';

const CHANNELS = ['Red', 'Green', 'Blue', 'Alpha'];
const CENTRE = (LOUPE_SIDE ** 2 - 1) / 2;

export function Pixel(): ReactNode {
  const pointer = useStore((state) => state.pointer);
  const status = useStore((state) => state.status);
  const pixel = useAnswer(
    useCallback(async () => status && (await engine).pixel(pointer.u, pointer.v), [pointer, status]),
  );
  if (!pixel) return <Empty>Point at the picture to read a pixel. Values appear once it is at full size.</Empty>;
  return (
    <div className="panel">
      <div className="loupe" style={{ gridTemplateColumns: `repeat(${LOUPE_SIDE}, 1fr)` }}>
        {[...pixel.loupe.entries()].map(([index, color]) => (
          <span
            key={index}
            className={index === CENTRE ? 'centre' : undefined}
            style={{ background: color && bytesToHex(color) }}
          />
        ))}
      </div>
      <Section title="Under the pointer">
        <Fact label="Position">
          {pixel.x}, {pixel.y} px
        </Fact>
        <Fact label="Mean of">{count(pixel.samples, 'sample')}</Fact>
        <Fact label="Display">{pixel.loupe[CENTRE]?.slice(0, 3).join(', ')} sRGB</Fact>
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
