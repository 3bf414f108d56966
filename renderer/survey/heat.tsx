import { SquareDashedMousePointer } from 'lucide-react';
import type { ReactNode } from 'react';
import { TextField } from '../controls/field.tsx';
import { IconButton } from '../controls/icon-button.tsx';
import type { Size } from '../worker/frame-loop.ts';
import { clearSurvey, showHeat } from './actions.ts';
import { CostTable } from './cost-table.tsx';
import { Progress, Samples, Toggle } from './parts.tsx';
import { formatRegion, parseRegion } from './region.ts';
import { MEASURE_NAMES, MEASURES, useSurvey } from './state.ts';

export function HeatTool(): ReactNode {
  const measure = useSurvey((state) => state.measure);
  const heat = useSurvey((state) => state.heat);
  return (
    <>
      <div className="row wrap">
        <fieldset className="row toggles" aria-label="Heat map">
          {MEASURE_NAMES.map((name) => (
            <Toggle
              key={name}
              title={MEASURES[name].title}
              isOn={name === measure}
              onClick={() => (name === measure ? clearSurvey() : showHeat(name))}
            >
              {MEASURES[name].label}
            </Toggle>
          ))}
        </fieldset>
        <Samples tool="heat" />
        {heat && <RegionField size={heat.maps.rays} />}
      </div>
      {heat && <CostTable heat={heat} />}
      {!measure && <p className="muted">Choose a count to see it for each pixel, each object and each material.</p>}
      <Progress />
    </>
  );
}

function RegionField({ size }: { size: Size }): ReactNode {
  const region = useSurvey((state) => state.region);
  const isChoosing = useSurvey((state) => state.isChoosingRegion);
  function commit(text: string): void {
    const region = parseRegion(text, size);
    const mistake = `A region is x, y, width and height, in pixels of the ${size.width} × ${size.height} picture.`;
    useSurvey.setState(region || !text ? { region, error: undefined } : { error: mistake });
  }
  return (
    <span className="row region-field">
      <IconButton
        icon={SquareDashedMousePointer}
        label="Drag a region in the picture"
        aria-pressed={isChoosing}
        onClick={() => useSurvey.setState({ isChoosingRegion: !isChoosing, region: undefined })}
      />
      <TextField
        label="Region"
        className="numbers"
        title="x, y, width × height, in pixels"
        placeholder={isChoosing ? 'Drag in the picture' : 'No region'}
        value={region ? formatRegion(region, size) : ''}
        onCommit={commit}
      />
    </span>
  );
}
