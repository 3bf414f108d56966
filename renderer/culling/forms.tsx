/** A form for each rule, and what the rule starts as when it is switched on. */
import type { ReactNode } from 'react';
import type { Culling, InstanceTest } from '../../engine/scene/document/schema/culling.ts';
import { HDRP_FLAGS, tagPairs } from '../../engine/scene/evaluation/material-culling.ts';
import { useStore } from '../app/store.ts';
import { Chips } from '../controls/chips.tsx';
import { Check, Labelled, parseNumber } from '../controls/field.tsx';
import { hex } from '../graph/wording.ts';
import { resolvedDocument } from '../project/index.ts';
import { setRule } from './edit.ts';
import { Choices, NamedList, Names, Numbers, type RulePath, TagList } from './fields.tsx';

type Rules = Required<Culling>;
type Props<Field extends keyof Rules> = { rule: Rules[Field] };

const CLASSES = { opaque: 'Opaque', transparent: 'Transparent', alphaTested: 'Alpha-tested' };
const FLAGS = { enabled: 'Enabled', closestHitOnly: 'No any-hit', uniqueAnyHitCalls: 'Any-hit once' };
const SHADOW_MODES = { off: 'Off', on: 'On', twoSided: 'Two-sided', shadowsOnly: 'Shadows only' };
/** Unity's ranges, which give what `alphaMode` would. */
const QUEUES = { transparent: [2501, 5000], alphaTested: [2450, 2500] };
const keysOf = <T extends object>(record: T) => Object.keys(record) as (keyof T)[];

/** None drops anything until it is changed. */
export function firstValueOf(field: keyof Rules): Rules[keyof Rules] {
  if (field === 'sphere') {
    const { bounds, camera } = useStore.getState().scene ?? {};
    const reach = camera?.eye.map((eye, i) =>
      Math.max(Math.abs(eye - (bounds?.min[i] ?? 0)), Math.abs(eye - (bounds?.max[i] ?? 0))),
    );
    return { radius: Math.ceil(Math.hypot(...(reach ?? [100]))) };
  }
  return field === 'minSolidAngle' ? 0 : field === 'instanceTests' ? { test: {} } : {};
}

function useKnown(): Record<'passes' | 'tags' | 'keywords', string[]> {
  const shaders = Object.values(useStore((state) => resolvedDocument(state).pipeline.materialShaders));
  const all = (of: (shader: (typeof shaders)[number]) => string[]): string[] => [...new Set(shaders.flatMap(of))];
  return {
    passes: all(({ passes }) => Object.keys(passes)),
    tags: all(({ tags }) => tagPairs(tags).map((pair) => pair.join('='))),
    keywords: all(({ keywords = [] }) => keywords),
  };
}

function MaterialTest({ rule }: Props<'materialTest'>): ReactNode {
  const { passes, tags } = useKnown();
  return (
    <>
      <Names
        label="Required passes"
        path={['materialTest', 'requiredPasses']}
        values={rule.requiredPasses}
        known={passes}
      />
      <Names label="Denied passes" path={['materialTest', 'deniedPasses']} values={rule.deniedPasses} known={passes} />
      <TagList label="Required tags" path={['materialTest', 'requiredTags']} tags={rule.requiredTags} known={tags} />
    </>
  );
}

function MaterialClasses({ rule }: Props<'materialClasses'>): ReactNode {
  const { tags, keywords } = useKnown();
  return keysOf(QUEUES).map((name) => {
    const own = rule[name];
    const path = (...rest: string[]): RulePath => ['materialClasses', name, ...rest];
    return (
      <fieldset key={name} aria-label={CLASSES[name]}>
        <Labelled label={CLASSES[name]}>
          <Check isOn={Boolean(own)} onChange={(isOn) => setRule(path(), isOn ? { queue: QUEUES[name] } : undefined)}>
            By shader, not by alpha mode
          </Check>
          {own && (
            <Check
              isOn={Boolean(own.queue)}
              onChange={(isOn) => setRule(path('queue'), isOn ? QUEUES[name] : undefined)}
            >
              By queue
            </Check>
          )}
        </Labelled>
        {own?.queue && <Numbers label="Queue" path={path('queue')} value={own.queue} parts={['from', 'to']} />}
        {own && <TagList label="Tags" path={path('tags')} tags={own.tags} known={tags} />}
        {own && <Names label="Keywords" path={path('keywords')} values={own.keywords} known={keywords} />}
      </fieldset>
    );
  });
}

function SubMeshFlags({ rule }: Props<'subMeshFlags'>): ReactNode {
  return keysOf(CLASSES).map((name) => (
    <Choices
      key={name}
      label={CLASSES[name]}
      path={['subMeshFlags', name]}
      options={FLAGS}
      values={rule[name] ?? HDRP_FLAGS[name]}
    />
  ));
}

function InstanceTests({ rule }: Props<'instanceTests'>): ReactNode {
  return (
    <NamedList<InstanceTest> field="instanceTests" noun="test" entries={rule} fresh={{}}>
      {({ layers, shadowCasting = keysOf(SHADOW_MODES), materialClasses = keysOf(CLASSES), mask = 0xff }, name) => {
        const path = (field: keyof InstanceTest): RulePath => ['instanceTests', name, field];
        return (
          <>
            <Chips
              label="Layers"
              values={layers?.map(String) ?? []}
              placeholder={layers ? 'Add 0 to 31…' : 'All; or add 0 to 31…'}
              onChange={(texts) => setRule(path('layers'), texts.length > 0 ? texts.map(parseNumber) : undefined)}
            />
            <Choices
              label="Shadow casting"
              path={path('shadowCasting')}
              options={SHADOW_MODES}
              values={shadowCasting}
            />
            <Choices label="Materials" path={path('materialClasses')} options={CLASSES} values={materialClasses} />
            <Numbers label="Mask" path={path('mask')} value={mask} show={hex} />
          </>
        );
      }}
    </NamedList>
  );
}

function TriangleCulling({ rule }: Props<'triangleCulling'>): ReactNode {
  const { keywords } = useKnown();
  const check = (field: Exclude<keyof typeof rule, 'doubleSidedKeywords'>, text: string, usual = false): ReactNode => (
    <Check
      isOn={rule[field] ?? usual}
      onChange={(isOn) => setRule(['triangleCulling', field], isOn === usual ? undefined : isOn)}
    >
      {text}
    </Check>
  );
  return (
    <>
      {check('forceDoubleSided', 'Everything is double-sided')}
      <fieldset disabled={rule.forceDoubleSided}>
        {check('checkDoubleSidedMaterial', 'Double-sided materials are double-sided', true)}
        {check('frontCounterclockwise', 'Swap front and back')}
        <Names
          label="Double-sided keywords"
          path={['triangleCulling', 'doubleSidedKeywords']}
          values={rule.doubleSidedKeywords}
          known={keywords}
        />
      </fieldset>
    </>
  );
}

function Sphere({ rule: { center, radius } }: Props<'sphere'>): ReactNode {
  const eye = () => useStore.getState().scene?.camera.eye.map((part) => Number(part.toPrecision(4)));
  return (
    <>
      <Numbers label="Radius" path={['sphere', 'radius']} value={radius} unit="m" />
      <Labelled label="">
        <Check isOn={!center} onChange={(isOn) => setRule(['sphere', 'center'], isOn ? undefined : eye())}>
          Follows the camera
        </Check>
      </Labelled>
      {center && <Numbers label="Centre" path={['sphere', 'center']} value={center} unit="m" />}
    </>
  );
}

function Planes({ rule }: Props<'planes'>): ReactNode {
  return (
    <NamedList<Rules['planes'][string]> field="planes" noun="plane" entries={rule} fresh={{ normal: [0, 1, 0] }}>
      {({ normal, distance = 0 }, name) => (
        <>
          <Numbers label="Normal" path={['planes', name, 'normal']} value={normal} />
          <Numbers label="Distance" path={['planes', name, 'distance']} value={distance} unit="m" />
        </>
      )}
    </NamedList>
  );
}

function SolidAngle({ rule }: Props<'minSolidAngle'>): ReactNode {
  return <Numbers label="Smallest angle" path={['minSolidAngle']} value={rule} unit="°" />;
}

export const FORMS: { [Field in keyof Rules]: (props: Props<Field>) => ReactNode } = {
  materialTest: MaterialTest,
  materialClasses: MaterialClasses,
  subMeshFlags: SubMeshFlags,
  instanceTests: InstanceTests,
  triangleCulling: TriangleCulling,
  sphere: Sphere,
  planes: Planes,
  minSolidAngle: SolidAngle,
};
