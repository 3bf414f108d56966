import { Image, ImagePlus, SlidersHorizontal, X } from 'lucide-react';
import { type ReactNode, type RefCallback, useState } from 'react';
import type { TextureEntry } from '../../engine/scene/document/schema/fields.ts';
import { MATERIAL_MAPS, type MapName } from '../../engine/scene/material.ts';
import { attempt } from '../app/store.ts';
import { takesTextures } from '../authoring/drop-places.ts';
import { chooseAndAdd } from '../authoring/importing.ts';
import { fileName } from '../controls/format.ts';
import { IconButton } from '../controls/icon-button.tsx';
import type { Editor } from './editor.ts';
import type { MaterialEditor } from './material-fields.tsx';
import { Choice, DEGREES, Row, Scalar, Select, Vector } from './parts.tsx';

type Sampling = Exclude<TextureEntry, string>;

interface Props {
  of: MaterialEditor;
  map: MapName;
  label: string;
  /** The row of the field that the map multiplies. It takes a dropped image, and ends in the map's button. */
  children(slot: { end: ReactNode; ref: RefCallback<Element> }): ReactNode;
}

const COLOR_SPACES = { srgb: 'sRGB', linear: 'Linear' };

export function Mapped({ of, map, label, children }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { material } = of;
  const [entry, image, name] = [of.own[map], material.maps[map], `${label.toLowerCase()} map`];
  const sampling: Sampling | undefined = typeof entry === 'string' ? { file: entry } : entry || undefined;
  const hasMap = entry !== false && Boolean(sampling ?? image);
  const ref = takesTextures({ material, map });
  const set = (verb: string, to?: TextureEntry | false): void => of.set(`${verb} ${name}`, { [map]: to });
  const end = (
    <IconButton
      icon={hasMap ? Image : ImagePlus}
      label={`Choose a ${name}`}
      data-on={hasMap}
      onClick={() => attempt(() => chooseAndAdd('texture', { material, map }))}
    />
  );
  const size = image ? `${image.width} × ${image.height}` : 'Not loaded';
  const space = COLOR_SPACES[sampling?.colorSpace ?? MATERIAL_MAPS[map]];
  return (
    <>
      {children({ end, ref })}
      {entry === false && (
        <Row label={name} caption="Map" className="property map" onReset={() => set('Reset')}>
          <span className="muted clip">The model’s is left out</span>
        </Row>
      )}
      {hasMap && (
        <Row
          ref={ref}
          label={name}
          caption={`Map, ${space}`}
          className="property map"
          end={
            <IconButton
              icon={X}
              label={`Remove the ${name}`}
              onClick={() => set('Remove', sampling ? undefined : false)}
            />
          }
        >
          <span className="clip spacer" title={`${sampling?.file ?? 'From the model'}\n${size}`}>
            {sampling ? fileName(sampling.file) : `Imported, ${size}`}
          </span>
          {sampling && (
            <IconButton
              icon={SlidersHorizontal}
              label={`Tiling of the ${name}`}
              aria-pressed={isOpen}
              onClick={() => setOpen(!isOpen)}
            />
          )}
        </Row>
      )}
      {sampling && isOpen && <SamplingFields map={map} own={sampling} onChange={(to) => set('Adjust', to)} />}
    </>
  );
}

const UV = ['U', 'V'];

function SamplingFields({ map, own, onChange }: { map: MapName; own: Sampling; onChange(to: TextureEntry): void }) {
  const editor: Editor<Sampling> = {
    own,
    values: {
      scale: [1, 1],
      offset: [0, 0],
      rotation: 0,
      colorSpace: MATERIAL_MAPS[map],
      wrap: 'repeat',
      filter: 'linear',
      ...own,
    },
    set(_, fields) {
      const given = Object.entries({ ...own, ...fields }).filter(([, value]) => value !== undefined);
      onChange(given.length > 1 ? (Object.fromEntries(given) as Sampling) : own.file);
    },
  };
  return (
    <div className="sampling">
      <Vector of={editor} name="scale" label="Repeat" parts={UV} step={0.02} />
      <Vector of={editor} name="offset" label="Offset" parts={UV} step={0.005} />
      <Scalar of={editor} name="rotation" label="Map rotation" caption="Rotation" {...DEGREES} />
      <Choice of={editor} name="colorSpace" label="Colour space" caption="Values" options={COLOR_SPACES} />
      <Choice of={editor} name="wrap" label="Edges" options={{ repeat: 'Repeat', mirror: 'Mirror', clamp: 'Clamp' }} />
      <Choice of={editor} name="filter" label="Filter" options={{ linear: 'Smooth', nearest: 'Nearest' }} />
      <Row label="UV set">
        <Select
          label="UV set"
          value={own.uvSet ? 'Second' : 'First'}
          options={['First', 'Second']}
          onChange={(to) => editor.set('', { uvSet: to === 'Second' ? 1 : undefined })}
        />
      </Row>
    </div>
  );
}
