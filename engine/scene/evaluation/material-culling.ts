import type { FullMaterialShader } from '../document/pipeline-defaults.ts';
import type { Culling, InstanceTest, MaterialClass, Tags } from '../document/schema/culling.ts';
import { lookUp } from '../records.ts';
import { GeometryFlag, InstanceFlag, type Material, type SubMesh } from '../scene.ts';
import { list, quote } from '../wording.ts';
import type { Prototype } from './graph.ts';

const CLASS_OF_MODE = { opaque: 'opaque', mask: 'alphaTested', blend: 'transparent' } as const;
const CLASS_WORDS = { opaque: 'opaque', alphaTested: 'alpha-tested', transparent: 'transparent' } as const;
/** Unity's Geometry, AlphaTest and Transparent queues. */
const QUEUE_OF_MODE = { opaque: 2000, mask: 2450, blend: 3000 } as const;
export const HDRP_FLAGS: Required<NonNullable<Culling['subMeshFlags']>> = {
  opaque: ['enabled', 'closestHitOnly'],
  transparent: ['enabled', 'uniqueAnyHitCalls'],
  alphaTested: ['enabled'],
};

/** What the culling rules make of one material. */
export interface MaterialVerdict {
  materialClass: MaterialClass;
  geometryFlags: number;
  doubleSided: boolean;
  dropped?: string;
}

/** What they make of one prototype. */
export interface PrototypeVerdict {
  subMeshes: readonly SubMesh[];
  mask: number;
  flags: number;
}

export const tagPairs = (tags: Tags = {}) =>
  Object.entries(tags).flatMap(([tag, values]) => [values].flat().map((value) => [tag, value] as const));

const hasTag = (shader: FullMaterialShader, tags: Tags | undefined): boolean =>
  tagPairs(tags).some(([tag, value]) => lookUp(shader.tags, tag) === value);

const hasKeyword = (shader: FullMaterialShader, keywords: readonly string[] = []): boolean =>
  keywords.some((keyword) => shader.keywords?.includes(keyword));

function classOf(material: Material, shader: FullMaterialShader, rules: Culling['materialClasses']): MaterialClass {
  const queue = shader.queue ?? QUEUE_OF_MODE[material.alphaMode];
  const belongs = (materialClass: 'transparent' | 'alphaTested') => {
    const rule = rules?.[materialClass];
    if (!rule) return CLASS_OF_MODE[material.alphaMode] === materialClass;
    const inQueue = rule.queue && queue >= rule.queue[0] && queue <= rule.queue[1];
    return inQueue || hasTag(shader, rule.tags) || hasKeyword(shader, rule.keywords);
  };
  return (['transparent', 'alphaTested'] as const).find(belongs) ?? 'opaque';
}

function materialTestFailure(shader: FullMaterialShader, test: Culling['materialTest'] = {}): string | undefined {
  const { deniedPasses = [], requiredPasses = [], requiredTags } = test;
  const hasPass = (pass: string) => Object.hasOwn(shader.passes, pass);
  const subject = `Material test: shader ${quote(shader.name)}`;
  const denied = deniedPasses.find(hasPass);
  if (denied) return `${subject} has the denied pass ${denied}`;
  if (requiredPasses.length && !requiredPasses.some(hasPass)) {
    return `${subject} lacks the required pass ${list(requiredPasses, 'or')}`;
  }
  const wantedTags = tagPairs(requiredTags).map((pair) => pair.join('='));
  if (wantedTags.length && !hasTag(shader, requiredTags))
    return `${subject} lacks the required tag ${list(wantedTags, 'or')}`;
  return undefined;
}

export function judgeMaterial(material: Material, shader: FullMaterialShader, culling: Culling): MaterialVerdict {
  const materialClass = classOf(material, shader, culling.materialClasses);
  const flags = culling.subMeshFlags?.[materialClass] ?? HDRP_FLAGS[materialClass];
  const { doubleSidedKeywords, checkDoubleSidedMaterial = true } = culling.triangleCulling ?? {};
  const disabled = flags.includes('enabled')
    ? undefined
    : `Sub-mesh flags: ${CLASS_WORDS[materialClass]} materials are not enabled`;
  return {
    materialClass,
    geometryFlags:
      (flags.includes('closestHitOnly') ? GeometryFlag.opaque : 0) |
      (flags.includes('uniqueAnyHitCalls') ? GeometryFlag.noDuplicateAnyHit : 0),
    doubleSided: hasKeyword(shader, doubleSidedKeywords) || (checkDoubleSidedMaterial && material.doubleSided),
    dropped: materialTestFailure(shader, culling.materialTest) ?? disabled,
  };
}

function instanceTestFailure(
  test: InstanceTest,
  prototype: Prototype,
  materialClass: MaterialClass,
): string | undefined {
  const { layer = 0, shadowCasting = 'on' } = prototype;
  if (test.layers?.includes(layer) === false) return `layer ${layer}`;
  if (test.shadowCasting?.includes(shadowCasting) === false) return `shadow casting mode ${shadowCasting}`;
  if (test.materialClasses?.includes(materialClass) === false) return `${CLASS_WORDS[materialClass]} materials`;
  return undefined;
}

/** The masks of the tests that a sub-mesh passes, ORed, or why it passes none. */
function runInstanceTests(tests: Culling['instanceTests'], prototype: Prototype, materialClass: MaterialClass) {
  if (!tests) return { mask: 0xff };
  let mask: number | undefined;
  const refusals: string[] = [];
  for (const [name, test] of Object.entries(tests)) {
    const failure = instanceTestFailure(test, prototype, materialClass);
    if (failure) refusals.push(`${quote(name)} leaves out ${failure}`);
    else mask = (mask ?? 0) | (test.mask ?? 0xff);
  }
  return mask === undefined
    ? { mask: 0, dropped: `Instance tests: ${list(refusals, 'and') || 'there are none to pass'}` }
    : { mask };
}

function bitsOf<Name extends string>(
  names: readonly Name[] | undefined,
  bits: Record<Name, number>,
): number | undefined {
  return names?.reduce((all, name) => all | bits[name], 0);
}

export function judgePrototype(
  prototype: Prototype,
  materials: readonly MaterialVerdict[],
  culling: Culling,
): PrototypeVerdict {
  const { forceDoubleSided = false, frontCounterclockwise = false } = culling.triangleCulling ?? {};
  let mask = 0;
  let doubleSided = forceDoubleSided;
  const subMeshes = prototype.parts.map(({ material, geometryFlags }): SubMesh => {
    const verdict = materials[material];
    const flags = bitsOf(geometryFlags, GeometryFlag) ?? verdict.geometryFlags;
    const tested = runInstanceTests(culling.instanceTests, prototype, verdict.materialClass);
    const dropped = verdict.dropped ?? tested.dropped;
    if (dropped) return { material, flags, dropped };
    mask |= tested.mask;
    doubleSided ||= verdict.doubleSided;
    return { material, flags };
  });
  const facing =
    (doubleSided ? InstanceFlag.triangleCullDisable : 0) |
    (frontCounterclockwise && !forceDoubleSided ? InstanceFlag.triangleFrontCounterclockwise : 0);
  return {
    subMeshes,
    mask: mask & (prototype.mask ?? 0xff),
    flags: facing | (bitsOf(prototype.instanceFlags, InstanceFlag) ?? 0),
  };
}
