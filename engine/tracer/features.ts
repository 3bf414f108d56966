import type { Features } from '../compiler/compile.ts';
import type { Scene } from '../scene/scene.ts';
import { texturesOf } from './prepare-scene.ts';

export function shadingFeatures(scene: Scene): Pick<Features, 'TEXTURES' | 'LIGHTS'> {
  return { TEXTURES: texturesOf(scene.materials, scene.data).length > 0, LIGHTS: scene.lights.length > 0 };
}
