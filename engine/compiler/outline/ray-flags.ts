import { shippedShaders } from '../../../shaders/index.ts';
import { RUNTIME_FOLDER } from '../front/modules.ts';

export interface RayFlagName {
  /** Its WGSL constant. */
  name: string;
  bit: number;
}

const declarations = (shippedShaders.get(`${RUNTIME_FOLDER}ray.wgsl`) as string).matchAll(
  /const (RAY_FLAG_\w+) = (0x\w+)u;/g,
);

export const RAY_FLAGS: readonly RayFlagName[] = [...declarations].map(([, name, bit]) => ({ name, bit: Number(bit) }));

export const flagsIn = (value: number): RayFlagName[] => RAY_FLAGS.filter(({ bit }) => value & bit);

export const spellFlags = (value: number): string =>
  flagsIn(value)
    .map(({ name }) => name)
    .join(' | ') || 'RAY_FLAG_NONE';
