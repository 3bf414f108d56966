import { DEFAULT_MATERIAL } from '../../scene/material.ts';
import type { Material, Vec3 } from '../../scene/scene.ts';
import { quoted } from './mesh-file.ts';

export interface MtlEntry {
  name: string;
  /** By keyword, in lower case. */
  statements: ReadonlyMap<string, string>;
  /** What its images are relative to. */
  folder: string;
  /** Blender gives several statements meanings of its own. */
  isFromBlender: boolean;
}

const clamp = (value: number, max = 1): number => Math.min(Math.max(value, 0), max);
const brightest = (color: Vec3): number => Math.max(...color);

/** MTL describes Phong shading, with an `illum` model for mirrors and glass, and an extension for physical factors. */
export function readFactors({ name, statements, isFromBlender }: MtlEntry, warnings: Set<string>): Material {
  function numbers(key: string, max: number): number[] | undefined {
    const text = statements
      .get(key)
      ?.replace(/#.*|-halo/g, '')
      .trim();
    if (!text) return undefined;
    const values = text.split(/\s+/).map(Number);
    if (values.every(Number.isFinite)) return values.map((value) => clamp(value, max));
    warnings.add(`Material "${name}": ${quoted(`${key} ${text}`)} is not plain numbers, and is ignored.`);
    return undefined;
  }
  const number = (key: string, max = 1) => numbers(key, max)?.[0];
  function color(key: string, max = 1): Vec3 | undefined {
    const [r, g = r, b = r] = numbers(key, max) ?? [];
    return r === undefined ? undefined : [r, g, b];
  }

  const illum = number('illum', 10) ?? 2;
  const [diffuse = [0.8, 0.8, 0.8], specular, filter] = ['kd', 'ks', 'tf'].map((key) => color(key));
  // Exporters disagree on which way Tr runs, but none means to write an invisible material.
  const opacity = number('d') ?? (1 - (number('tr') ?? 0) || 1);
  const [exponent, ior = 0, sheen = 0] = [number('ns', 1e6), number('ni', 10), number('ps')];
  const shine = illum < 2 ? 0 : specular ? brightest(specular) : 0.5;
  const material: Material = {
    ...DEFAULT_MATERIAL,
    name,
    doubleSided: true,
    baseColor: [...diffuse, opacity],
    emission: color('ke', 1e18) ?? [0, 0, 0],
    roughness: number('pr') ?? (exponent === undefined ? 0.5 : roughnessOf(exponent, isFromBlender)),
    // A Ks of a half is the usual 4%.
    specular: statements.has('pr') && !isFromBlender ? 1 : clamp(2 * shine),
    // Exporters write 0 or 1 for none, which would leave no highlight.
    ior: ior > 1 ? ior : DEFAULT_MATERIAL.ior,
    sheenColor: [sheen, sheen, sheen],
    sheenRoughness: sheen && 0.5,
    clearcoat: number('pc') ?? 0,
    clearcoatRoughness: number('pcr') ?? 0,
    anisotropy: number('aniso') ?? 0,
    anisotropyRotation: 360 * (number('anisor') ?? 0),
  };

  if (isFromBlender) {
    if (illum === 3 || illum === 6) material.metallic = color('ka')?.[0] ?? 0;
    material.transmission = filter?.[0] ?? 0;
  } else if (illum === 6 || illum === 7 || (illum === 4 && opacity < 1)) {
    const tint = filter && brightest(filter) > 0 ? filter : ([1, 1, 1] as const);
    Object.assign(material, { baseColor: [...tint, 1], transmission: 1, specular: 1, thinWalled: illum === 4 });
    if (!statements.has('pr') && !exponent) material.roughness = 0;
  } else if ([3, 5, 8].includes(illum) && specular && shine > brightest(diffuse) && !statements.has('map_kd')) {
    // These models trace a sharp reflection, whatever the highlight's exponent.
    Object.assign(material, { baseColor: [...specular, opacity], metallic: 1, roughness: number('pr') ?? 0 });
  }
  material.metallic = number('pm') ?? material.metallic;
  if (material.baseColor[3] < 1) material.alphaMode = 'blend';
  return material;
}

/** A Phong exponent matches microfacets of alpha² = 2 / (Ns + 2), and alpha is the square of roughness. */
function roughnessOf(exponent: number, isFromBlender: boolean): number {
  return isFromBlender ? 1 - Math.sqrt(clamp(exponent / 1000)) : (2 / (exponent + 2)) ** 0.25;
}
