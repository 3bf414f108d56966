import type { ReactNode } from 'react';
import type { MaterialEntry } from '../../engine/scene/document/schema/objects.ts';
import type { MapName } from '../../engine/scene/material.ts';
import type { ItemMaterial } from '../../engine/scene/outline.ts';
import { tidy } from '../authoring/adding.ts';
import { ColorInput } from '../controls/color-input.tsx';
import { NumberInput } from '../controls/number-input.tsx';
import type { Editor } from './editor.ts';
import { Choice, Color, DEGREES, Field, Flag, FRACTION, Group, LENGTH, Note, Row, Scalar, Vector } from './parts.tsx';
import { Mapped } from './texture-slot.tsx';

type Plain = Required<Omit<MaterialEntry, MapName | 'shader' | 'record'>>;

export interface MaterialEditor extends Editor<MaterialEntry> {
  material: ItemMaterial;
  values: MaterialEntry & Plain;
}

interface Props {
  of: MaterialEditor;
}

interface MappedProps extends Props {
  name: keyof Plain;
  label: string;
  caption?: string;
  hint?: string;
  /** Left out: the one named after the field. */
  map?: MapName;
}

function MappedScalar({ of, name, map = `${name}Texture` as MapName, ...row }: MappedProps): ReactNode {
  const range = name.endsWith('Scale') ? { step: 0.01 } : FRACTION;
  return (
    <Mapped of={of} map={map} label={row.label}>
      {(slot) => <Scalar of={of} name={name} {...range} {...row} {...slot} />}
    </Mapped>
  );
}

function MappedColor({ of, name, ...row }: MappedProps): ReactNode {
  return (
    <Mapped of={of} map={`${name}Texture` as MapName} label={row.label}>
      {(slot) => <Color of={of} name={name} {...row} {...slot} />}
    </Mapped>
  );
}

const ALPHA_MODES = { opaque: 'Opaque', mask: 'Cut-out', blend: 'See-through' };

export function BaseFields({ of }: Props): ReactNode {
  const { baseColor, alphaMode } = of.values;
  const setAlpha = (alpha: number): void =>
    of.set('Set opacity', { baseColor: [baseColor[0], baseColor[1], baseColor[2], alpha] });
  return (
    <>
      <MappedColor of={of} name="baseColor" label="Base colour" />
      <MappedScalar of={of} name="metallic" label="Metallic" />
      <MappedScalar of={of} name="roughness" label="Roughness" />
      <MappedScalar
        of={of}
        name="normalScale"
        map="normalTexture"
        label="Normal"
        hint="The strength of the normal map"
      />
      <Choice of={of} name="alphaMode" label="Alpha" hint="What the base colour’s alpha does" options={ALPHA_MODES} />
      {alphaMode !== 'opaque' && (
        <Row label="Opacity" hint="It multiplies the alpha of the base colour map">
          <NumberInput label="Opacity" value={baseColor[3] ?? 1} {...FRACTION} onChange={setAlpha} />
        </Row>
      )}
      {alphaMode === 'mask' && (
        <Scalar of={of} name="alphaCutoff" label="Cut-off" hint="Less alpha is a hole" {...FRACTION} />
      )}
      {alphaMode === 'mask' && !of.material.maps.baseColorTexture && (
        <Note>Holes come from the alpha of a base colour map.</Note>
      )}
    </>
  );
}

/** As a colour and how bright it is, which is how lamps are thought of. */
function Emission({ of }: Props): ReactNode {
  const { emission } = of.values;
  const strength = Math.max(...emission);
  const color = strength > 0 ? emission.map((part) => part / strength) : [1, 1, 1];
  const set = ([red, green, blue]: number[], by: number): void =>
    of.set('Set emission', { emission: [tidy(red * by), tidy(green * by), tidy(blue * by)] });
  return (
    <>
      <Field of={of} name="emission" label="Emission" caption="Strength">
        <NumberInput label="Emission" value={strength} min={0} unit="cd/m²" onChange={(to) => set(color, to)} />
      </Field>
      <Mapped of={of} map="emissionTexture" label="Emission colour">
        {(slot) => (
          <Row label="Emission colour" caption="Colour" {...slot}>
            <ColorInput label="Emission colour" value={color} onChange={(to) => set(to, strength || 1)} />
          </Row>
        )}
      </Mapped>
    </>
  );
}

export function MoreGroups({ of }: Props): ReactNode {
  const { values } = of;
  return (
    <>
      <Group title="Glass" isInUse={values.transmission > 0}>
        <MappedScalar of={of} name="transmission" label="Transmission" />
        <Scalar
          of={of}
          name="ior"
          label="Index of refraction"
          caption="Index"
          hint="Water is 1.33, glass 1.5 and diamond 2.42"
          min={0}
          step={0.005}
        />
        <Flag of={of} name="thinWalled" label="Thin-walled" hint="Light passes without bending, as through a pane" />
        <Color of={of} name="attenuationColor" label="Tint" hint="What white light becomes inside the solid" />
        <Scalar
          of={of}
          name="attenuationDistance"
          label="Tint depth"
          hint="How far light goes to take on the tint"
          {...LENGTH}
        />
        <Scalar
          of={of}
          name="dispersion"
          label="Dispersion"
          hint="20 over the Abbe number: 0.36 for diamond"
          min={0}
          step={0.005}
        />
      </Group>
      <Group title="Emission" isInUse={values.emission.some(Boolean)}>
        <Emission of={of} />
      </Group>
      <Group title="Specular" isInUse={values.specular < 1 || values.anisotropy > 0}>
        <MappedScalar of={of} name="specular" label="Specular" caption="Amount" />
        <MappedColor of={of} name="specularColor" label="Specular colour" caption="Colour" />
        <MappedScalar of={of} name="anisotropy" label="Anisotropy" hint="Stretches highlights, as brushing does" />
        <Scalar of={of} name="anisotropyRotation" label="Anisotropy direction" caption="Direction" {...DEGREES} />
      </Group>
      <Group title="Clear coat" isInUse={values.clearcoat > 0}>
        <MappedScalar of={of} name="clearcoat" label="Clear coat" caption="Amount" />
        <MappedScalar of={of} name="clearcoatRoughness" label="Coat roughness" caption="Roughness" />
        <MappedScalar
          of={of}
          name="clearcoatNormalScale"
          map="clearcoatNormalTexture"
          label="Coat normal"
          caption="Normal"
        />
      </Group>
      <Group title="Sheen" isInUse={values.sheenColor.some(Boolean)}>
        <MappedColor of={of} name="sheenColor" label="Sheen colour" caption="Colour" />
        <MappedScalar of={of} name="sheenRoughness" label="Sheen roughness" caption="Roughness" />
      </Group>
      <Group title="Iridescence" isInUse={values.iridescence > 0}>
        <MappedScalar of={of} name="iridescence" label="Iridescence" caption="Amount" />
        <Scalar of={of} name="iridescenceIor" label="Film index" min={1} max={100} step={0.005} />
        <Mapped of={of} map="iridescenceThicknessTexture" label="Film thickness">
          {(slot) => (
            <Vector
              of={of}
              name="iridescenceThickness"
              label="Film thickness"
              caption="Thickness"
              hint="Where its map is 0 and 1. Without a map, the second."
              parts={['least', 'most']}
              min={0}
              step={2}
              unit="nm"
              {...slot}
            />
          )}
        </Mapped>
      </Group>
      <Group title="Special" isInUse={values.unlit || values.shadowCatcher}>
        <Flag of={of} name="doubleSided" label="Two-sided" />
        <Flag of={of} name="unlit" label="Unlit" hint="It shows its base colour, whatever the light" />
        <Flag
          of={of}
          name="shadowCatcher"
          label="Shadow catcher"
          caption="Shadows only"
          hint="The camera sees only the shadows that fall on it"
        />
      </Group>
    </>
  );
}
