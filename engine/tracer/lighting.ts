/** Works out how shadow rays are shared among a scene's lights, for `shaders/library/light_sampling.wgsl`. */
import type { Environment, Light, LinearImage, Scene, Vec3 } from '../scene/scene.ts';
import { emitterOfLight, emittersOfGlows, findGlows, type Glow } from './emitters.ts';
import { type EnvironmentTable, tabulateEnvironment } from './environment-table.ts';
import { brightness } from './light-table.ts';
import { buildLightTree, type LightTree } from './light-tree.ts';
import { memoize } from './memoize.ts';

/** Glowing surfaces get all their shadow rays where they give this share of the sky's light, and fewer elsewhere. */
const NOTICEABLE = 0.02;
/** The sky may be shut out, so they always get this many. */
const FEWEST = 1 / 8;

export interface Lighting {
  tree: LightTree;
  environment?: EnvironmentTable;
  /** Each directional light's index and chance. */
  suns: Uint32Array;
  sunCount: number;
  mapIntensity: number;
  mapChance: number;
  treeUrgency: number;
  treeFloor: number;
}

const sameGlows = (a: readonly Glow[], b: readonly Glow[]): boolean =>
  a.length === b.length &&
  a.every((glow, i) => Object.entries(glow).every(([field, value]) => value === b[i][field as keyof Glow]));

/** Makes a function that redoes only the parts of the lighting that a change touches. */
export function makeLightingPreparer(limits: GPUSupportedLimits): (scene: Scene, origin: Vec3) => Lighting {
  let lastGlows: Glow[] = [];
  const glowsOf = memoize((instances: Scene['instances'], materials: Scene['materials']) => {
    const found = findGlows(instances, materials);
    if (!sameGlows(found, lastGlows)) lastGlows = found;
    return lastGlows;
  });
  const runsOf = memoize(emittersOfGlows);
  const treeOf = memoize((lights: Scene['lights'], glows: Glow[], origin: Vec3) =>
    buildLightTree([...lights.map(emitterOfLight), ...runsOf(glows)], origin),
  );
  const tableOf = memoize((image?: LinearImage) => image && tabulateEnvironment(image, limits));
  const share = memoize(shareRays);
  return ({ instances, materials, lights, environment }, origin) =>
    share(treeOf(lights, glowsOf(instances, materials), origin), lights, environment, tableOf(environment.map?.image));
}

function shareRays(tree: LightTree, lights: readonly Light[], sky: Environment, table?: EnvironmentTable): Lighting {
  const skyLux =
    Math.PI * (table ? table.mean * (sky.map?.intensity ?? 1) : (brightness(sky.zenith) + brightness(sky.horizon)) / 2);
  const suns = lights.flatMap(({ type, intensity, color }, index) =>
    type === 'directional' ? { index, lux: intensity * brightness(color) } : [],
  );
  // By square roots, since the brightest may be the one in shadow.
  const mapWeight = table ? Math.sqrt(skyLux) : 0;
  const total = suns.reduce((sum, { lux }) => sum + Math.sqrt(lux), mapWeight) || 1;
  const words = new Uint32Array(4 * Math.ceil(suns.length / 2));
  const floats = new Float32Array(words.buffer);
  suns.forEach(({ index, lux }, i) => {
    words[2 * i] = index;
    floats[2 * i + 1] = Math.sqrt(lux) / total;
  });

  const distantLux = suns.reduce((sum, { lux }) => sum + lux, skyLux);
  const isUrgent = suns.length < lights.length || distantLux === 0;
  return {
    tree,
    environment: table,
    suns: words,
    sunCount: suns.length,
    mapIntensity: (sky.map?.intensity ?? 0) * (table?.scale ?? 0),
    mapChance: mapWeight / total,
    treeUrgency: isUrgent ? 0 : Math.min(tree.power / (NOTICEABLE * distantLux), 1e30),
    treeFloor: tree.power === 0 ? 0 : isUrgent ? 1 : FEWEST,
  };
}
