import type { ReactNode } from 'react';
import { ENVIRONMENT_DEFAULTS, SKY_DEFAULTS } from '../../engine/scene/document/defaults.ts';
import { attempt, useStore } from '../app/store.ts';
import { editScene } from '../authoring/edit-scene.ts';
import {
  type EnvironmentFields,
  environmentFields,
  kindOfEnvironment,
  plainColor,
  setEnvironment,
  withSource,
} from '../authoring/environment.ts';
import { chooseAndAdd } from '../authoring/importing.ts';
import { ColorInput } from '../controls/color-input.tsx';
import { fileName } from '../controls/format.ts';
import { resolvedDocument } from '../project/index.ts';
import type { Editor } from './editor.ts';
import { Action, Color, DEGREES, Group, Row, Scalar, Select } from './parts.tsx';

const KINDS = { sky: 'Physical sky', image: 'HDR image', gradient: 'Gradient', color: 'Colour' };
const SOURCES = { sky: { sky: {} }, gradient: {}, color: plainColor([0.8, 0.8, 0.8]) };
const BACKGROUNDS = { environment: 'The environment', color: 'A colour', transparent: 'Transparent' };

type Rgb = [number, number, number];

const set = (label: string, fields: EnvironmentFields): void =>
  editScene(label, (scene) => setEnvironment(scene, fields));
const chooseImage = (): void => attempt(() => chooseAndAdd('environment'));

function setKind(kind: keyof typeof KINDS): void {
  if (kind === 'image') chooseImage();
  else editScene('Set environment', (scene) => withSource(scene, SOURCES[kind]));
}

export function EnvironmentGroup(): ReactNode {
  const own = environmentFields({ environment: useStore((state) => resolvedDocument(state).environment) });
  const kind = kindOfEnvironment(own);
  const editor = { own, values: { ...ENVIRONMENT_DEFAULTS, ...own }, set } as Editor<EnvironmentFields>;
  const sky: Editor<NonNullable<EnvironmentFields['sky']>> = {
    own: own.sky ?? {},
    values: { ...SKY_DEFAULTS, ...own.sky },
    set(label, fields) {
      const given = Object.entries({ ...own.sky, ...fields }).filter(([, value]) => value !== undefined);
      set(label, { sky: Object.fromEntries(given) });
    },
  };
  const { background } = own;
  const setBackground = (to: EnvironmentFields['background']): void => set('Set background', { background: to });
  return (
    <Group title="Environment" startsOpen>
      <Row label="Light from">
        <Select label="Environment light" value={kind} options={KINDS} onChange={setKind} />
      </Row>
      {kind === 'image' && (
        <Row label="Image">
          <Action className="button clip" title={`${own.image}\nChoose another`} onClick={chooseImage}>
            {fileName(own.image ?? '')}
          </Action>
        </Row>
      )}
      {kind === 'color' && (
        <Row label="Colour">
          <ColorInput
            label="Environment colour"
            value={editor.values.zenith as Rgb}
            onChange={(to) => set('Set environment colour', plainColor(to as Rgb))}
          />
        </Row>
      )}
      {kind === 'gradient' && (
        <>
          <Color of={editor} name="zenith" label="Zenith" />
          <Color of={editor} name="horizon" label="Horizon" />
          <Color of={editor} name="ground" label="Ground" />
        </>
      )}
      {kind === 'sky' && (
        <>
          <Scalar of={sky} name="elevation" label="Sun elevation" caption="Elevation" min={-10} max={90} unit="°" />
          <Scalar
            of={sky}
            name="azimuth"
            label="Sun azimuth"
            caption="Azimuth"
            hint="From +Z towards +X"
            {...DEGREES}
          />
          <Scalar of={sky} name="haze" label="Haze" min={0} max={10} />
        </>
      )}
      <Scalar of={editor} name="intensity" label="Strength" min={0} unit="×" />
      {(kind === 'image' || own.rotation !== undefined) && (
        <Scalar of={editor} name="rotation" label="Environment rotation" caption="Rotation" {...DEGREES} />
      )}
      <Row label="Background" hint="What the camera sees behind the scene. The lighting stays the same.">
        <Select
          label="Background"
          value={Array.isArray(background) ? 'color' : (background ?? 'environment')}
          options={BACKGROUNDS}
          onChange={(to) => setBackground(to === 'color' ? [0.05, 0.05, 0.05] : to === 'transparent' ? to : undefined)}
        />
      </Row>
      {Array.isArray(background) && (
        <Row label="Background colour" caption="">
          <ColorInput label="Background colour" value={background} onChange={(to) => setBackground(to as Rgb)} />
        </Row>
      )}
    </Group>
  );
}
