import type { ReactNode } from 'react';
import { DEFAULT_FRAME_RATE, MAX_FRAME } from '../../engine/render/frames.ts';
import { DEFAULT_SAMPLES, DEFAULT_SIZE, MAX_SAMPLES } from '../../engine/render/settings.ts';
import type { ToneCurve } from '../../engine/scene/document/schema/render.ts';
import { MAX_SIDE } from '../../engine/tracer/film.ts';
import { useStore } from '../app/store.ts';
import { Empty } from '../controls/facts.tsx';
import { count } from '../controls/format.ts';
import { NumberInput } from '../controls/number-input.tsx';
import { setInVariant, transact } from '../project/index.ts';
import { Group, Note, Row, Select, Switch } from '../properties/parts.tsx';
import { frameRangeOf, renderFrames } from './job.ts';
import { changeRegion, changeSize } from './picture-size.ts';
import { showFailure } from './shots.ts';
import { hasOwnCamera, renderSection, useRender } from './state.ts';
import { RenderButton } from './tools.tsx';

type Settings = ReturnType<typeof renderSection>;

const CURVE_NAMES: Record<ToneCurve, string> = {
  srgb: 'Plain sRGB',
  neutral: 'Khronos PBR Neutral',
  agx: 'AgX',
  aces: 'ACES',
};
const SIZES = {
  '1280,720': 'HD',
  '1920,1080': 'Full HD',
  '3840,2160': '4K UHD',
  '1080,1080': 'Square',
  '1080,1920': 'Portrait',
};
const PIXELS = { isWhole: true, step: 2, max: MAX_SIDE, unit: 'px' };
const FRAMES = { isWhole: true, isLocal: true, step: 0.2, min: 0, max: MAX_FRAME };
/** `scale` is the field's units to each of the scene file's. */
const LIMITS = [
  {
    name: 'samples',
    title: 'Stop at samples',
    label: 'Render samples',
    first: DEFAULT_SAMPLES,
    scale: 1,
    field: { isWhole: true, min: 1, max: MAX_SAMPLES, step: 1 },
  },
  {
    name: 'seconds',
    title: 'Stop after time',
    label: 'Render time',
    first: 60,
    scale: 1,
    field: { unit: 's', min: 0.1, step: 0.5 },
  },
  {
    name: 'noise',
    title: 'Stop at noise',
    label: 'Render noise',
    first: 0.02,
    scale: 100,
    field: { unit: '%', min: 0.01, max: 99, step: 0.02 },
  },
] as const;

const set = <Name extends keyof Settings>(name: Name, value: Settings[Name]): void =>
  setInVariant(['render', name], value);

/** The scene's `render` section: how it is shown, and what a final render is. */
export function Output(): ReactNode {
  const settings = useStore(renderSection);
  const hasScene = useStore((state) => state.project !== undefined);
  if (!hasScene) return <Empty>Open a scene to set its exposure and its final picture.</Empty>;
  return (
    <div className="panel properties">
      <LookFields {...settings} />
      <Group title="Final picture" startsOpen>
        <PictureFields {...settings} />
        <LimitFields {...settings} />
        <div className="row output-action">
          <RenderButton />
        </div>
      </Group>
      <SequenceFields {...settings} />
    </div>
  );
}

function LookFields({ exposure = 0, toneCurve = 'srgb', denoise = false }: Settings): ReactNode {
  const isSoftware = useStore((state) => state.adapter?.isSoftware);
  return (
    <Group title="Look" startsOpen>
      <Row label="Exposure">
        <NumberInput
          {...{ label: 'Exposure', unit: 'stops', min: -64, max: 64, step: 0.02, value: exposure }}
          onChange={(stops) => set('exposure', stops)}
          onReset={() => set('exposure', undefined)}
        />
      </Row>
      <Row label="Tone curve">
        <Select
          label="Tone curve"
          value={toneCurve}
          options={CURVE_NAMES}
          onChange={(curve) => set('toneCurve', curve)}
        />
      </Row>
      <Row label="Denoise" hint="For the viewport and PNG files. The raw picture stays available.">
        <Switch label="Denoise" isOn={denoise} onChange={(isOn) => set('denoise', isOn || undefined)} />
      </Row>
      {denoise && isSoftware && <Note>Without a GPU, denoising a large picture takes minutes.</Note>}
    </Group>
  );
}

function PictureFields({ size: [width, height] = [...DEFAULT_SIZE], region }: Settings): ReactNode {
  const isOwn = useStore(hasOwnCamera);
  const usesViewCamera = useRender((state) => state.usesViewCamera ?? !isOwn);
  const size = String([width, height]);
  const [across, down] = [width, height].map((side) => Math.ceil(side / 2));
  const regionField = (i: number, label: string) =>
    region && (
      <NumberInput
        {...PIXELS}
        label={label}
        min={i < 2 ? 0 : 1}
        value={region[i]}
        onChange={(value) => changeRegion(region.with(i, value))}
      />
    );
  return (
    <>
      <Row label="Camera">
        <Select
          label="Render from"
          value={usesViewCamera ? 'view' : 'scene'}
          options={{ scene: "The scene's camera", view: "The viewport's view" }}
          onChange={(from) => useRender.setState({ usesViewCamera: from === 'view' })}
        />
      </Row>
      <Row label="Size">
        <Select<string>
          label="Render size"
          value={size}
          options={size in SIZES ? SIZES : { ...SIZES, [size]: 'Custom' }}
          onChange={(pixels) => changeSize(pixels.split(',').map(Number))}
        />
      </Row>
      <Row label="Pixels">
        <NumberInput
          {...PIXELS}
          label="Render width"
          min={1}
          value={width}
          onChange={(value) => changeSize([value, height])}
        />
        ×
        <NumberInput
          {...PIXELS}
          label="Render height"
          min={1}
          value={height}
          onChange={(value) => changeSize([width, value])}
        />
      </Row>
      <Row label="Region">
        <Switch
          label="Render only a region"
          isOn={region !== undefined}
          onChange={(isOn) => changeRegion(isOn ? [across >> 1, down >> 1, across, down] : undefined)}
        />
      </Row>
      {region && (
        <>
          <Row label="Left, top">
            {regionField(0, 'Region left')},{regionField(1, 'Region top')}
          </Row>
          <Row label="Region size">
            {regionField(2, 'Region width')}×{regionField(3, 'Region height')}
          </Row>
        </>
      )}
    </>
  );
}

/** The first that is reached stops the render, so at least one is always on. */
function LimitFields(settings: Settings): ReactNode {
  const { seconds, noise, samples = seconds || noise ? undefined : DEFAULT_SAMPLES } = settings;
  const limits = { samples, seconds, noise };
  const onCount = Object.values(limits).filter(Boolean).length;
  function turn(name: keyof typeof limits, value?: number): void {
    if (value === undefined && onCount === 1) return;
    // The default count would lapse once there is another limit, so it is written down.
    transact('Set when to stop', () => {
      set('samples', samples);
      set(name, value);
    });
  }
  return (
    <>
      {LIMITS.map(({ name, title, label, first, scale, field }) => (
        <Row key={name} label={title}>
          <Switch
            label={title}
            isOn={limits[name] !== undefined}
            onChange={(isOn) => turn(name, isOn ? first : undefined)}
          />
          {limits[name] !== undefined && (
            <NumberInput
              {...field}
              label={label}
              value={scale * limits[name]}
              onChange={(value) => turn(name, value / scale)}
            />
          )}
        </Row>
      ))}
    </>
  );
}

function SequenceFields({ frameRate = DEFAULT_FRAME_RATE }: Settings): ReactNode {
  const sequence = useRender((state) => state.sequence);
  const isRendering = useRender((state) => state.job !== undefined);
  const duration = useStore((state) => state.scene?.duration ?? 0);
  const [first, last] = frameRangeOf(sequence, duration, frameRate);
  const change = (fields: Partial<typeof sequence>): void =>
    useRender.setState({ sequence: { ...sequence, ...fields } });
  const frameField = (name: 'first' | 'last', label: string, value: number) => (
    <NumberInput
      {...FRAMES}
      label={label}
      value={value}
      onChange={(frame) => change({ [name]: frame })}
      onReset={() => change({ [name]: undefined })}
    />
  );
  return (
    <Group title="Sequence" startsOpen>
      <Row label="Frames">
        {frameField('first', 'First frame', first)}to{frameField('last', 'Last frame', last)}
      </Row>
      <Row label="Rate">
        <NumberInput
          {...{ label: 'Frame rate', unit: 'fps', min: 0.1, max: 1000, step: 0.1, value: frameRate }}
          onChange={(rate) => set('frameRate', rate)}
          onReset={() => set('frameRate', undefined)}
        />
      </Row>
      <Row label="Files">
        <Select
          label="Sequence format"
          value={sequence.format}
          options={{ png: 'PNG, as shown', exr: 'EXR, linear with layers' }}
          onChange={(format) => change({ format })}
        />
      </Row>
      <div className="row output-action">
        <button
          type="button"
          className="button"
          disabled={isRendering}
          onClick={() => renderFrames().catch(showFailure)}
        >
          Render {count(last - first + 1, 'frame')} to a folder…
        </button>
      </div>
      {duration === 0 && <Note>Nothing in this scene moves yet. The Timeline adds a turntable or keyframes.</Note>}
    </Group>
  );
}
