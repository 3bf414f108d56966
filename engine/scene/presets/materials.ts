import type { MaterialEntry } from '../document/schema/objects.ts';

export interface MaterialPreset {
  name: string;
  material: MaterialEntry;
}

const metal = (baseColor: [number, number, number], roughness: number): MaterialEntry => ({
  baseColor,
  metallic: 1,
  roughness,
});

const clear = (ior: number, roughness = 0): MaterialEntry => ({
  baseColor: [1, 1, 1],
  roughness,
  transmission: 1,
  ior,
});

/** A metal's colour is its reflectance head on. */
export const MATERIAL_PRESETS: readonly MaterialPreset[] = [
  { name: 'Plaster', material: { baseColor: [0.82, 0.8, 0.76], roughness: 0.95 } },
  { name: 'Terracotta', material: { baseColor: [0.5, 0.19, 0.1], roughness: 0.85 } },
  { name: 'Rubber', material: { baseColor: [0.025, 0.025, 0.025], roughness: 0.7, ior: 1.52 } },
  { name: 'Plastic', material: { baseColor: [0.8, 0.25, 0.02], roughness: 0.3, ior: 1.49 } },
  {
    name: 'Porcelain',
    material: { baseColor: [0.8, 0.8, 0.77], roughness: 0.4, clearcoat: 1, clearcoatRoughness: 0.03 },
  },
  {
    name: 'Car paint',
    material: {
      baseColor: [0.45, 0.012, 0.02],
      metallic: 0.7,
      roughness: 0.38,
      clearcoat: 1,
      clearcoatRoughness: 0.02,
    },
  },
  {
    name: 'Velvet',
    material: {
      baseColor: [0.01, 0.025, 0.12],
      roughness: 1,
      specular: 0.2,
      sheenColor: [0.2, 0.35, 0.85],
      sheenRoughness: 0.45,
    },
  },
  { name: 'Gold', material: metal([1, 0.77, 0.34], 0.18) },
  { name: 'Silver', material: metal([0.97, 0.96, 0.92], 0.12) },
  { name: 'Copper', material: metal([0.95, 0.64, 0.54], 0.25) },
  { name: 'Brass', material: metal([0.91, 0.78, 0.42], 0.28) },
  { name: 'Chrome', material: metal([0.55, 0.56, 0.55], 0.03) },
  { name: 'Brushed aluminium', material: { ...metal([0.91, 0.92, 0.92], 0.35), anisotropy: 0.8 } },
  { name: 'Glass', material: clear(1.52) },
  { name: 'Frosted glass', material: clear(1.52, 0.3) },
  { name: 'Bottle glass', material: { ...clear(1.52), attenuationColor: [0.3, 0.7, 0.35], attenuationDistance: 0.25 } },
  { name: 'Window pane', material: { ...clear(1.52), thinWalled: true, doubleSided: true } },
  { name: 'Water', material: { ...clear(1.333), attenuationColor: [0.75, 0.94, 0.99], attenuationDistance: 1 } },
  { name: 'Diamond', material: { ...clear(2.417), dispersion: 0.36 } },
  {
    name: 'Soap bubble',
    material: {
      ...clear(1),
      thinWalled: true,
      doubleSided: true,
      iridescence: 1,
      iridescenceIor: 1.33,
      iridescenceThickness: [100, 450],
    },
  },
  { name: 'Lamp', material: { baseColor: [0, 0, 0], emission: [8, 5.6, 3.2] } },
  { name: 'Shadow catcher', material: { baseColor: [0.5, 0.5, 0.5], roughness: 1, shadowCatcher: true } },
];
