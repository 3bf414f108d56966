export { LIGHT_RIGS, type LightRig } from './light-rigs.ts';
export { MATERIAL_PRESETS, type MaterialPreset } from './materials.ts';
