import { basename, extname } from 'pathe';
import { Box3, Ray, Vector3 } from 'three';
import type { Model } from '../formats/model.ts';
import { NO_ASSETS } from './assets.ts';
import type { SceneDocument } from './document/schema/document.ts';
import { buildGraph } from './evaluation/graph.ts';
import { lightsOf } from './evaluation/lights.ts';
import { Pose } from './evaluation/pose.ts';
import type { OpenScene } from './open.ts';
import type { Light } from './scene.ts';

/** A white surface under this much light shows as about 20 of 255: as good as black. */
const DARK_LUX = 0.02;
const PROBES = 255;

/** What a surface at `point` gets if it faces the light and nothing is in the way. */
function illuminance({ type, color, intensity, position, direction, outerCone }: Light, point: Vector3): number {
  const strength = intensity * Math.max(...color);
  if (type === 'directional' || strength === 0) return strength;
  const offset = point.clone().sub(new Vector3(...position));
  if (type === 'spot' && offset.angleTo(new Vector3(...direction)) > outerCone) return 0;
  return strength / offset.lengthSq();
}

/** Headlamps, indicator lights and lights in the wrong units leave most of a model's instances dark. */
function lightsItself(pose: Pose): boolean {
  const lights = lightsOf(undefined, pose);
  const total = pose.graph.placements.length;
  const probes = Math.min(total, PROBES);
  let lit = 0;
  for (let probe = 0; probe < probes; probe++) {
    const box = pose.worldBox(Math.floor((probe * total) / probes), new Box3());
    const center = box.getCenter(new Vector3());
    // A spot may light one patch of a large floor, and miss its centre.
    const aimedAt = (light: Light) =>
      new Ray(new Vector3(...light.position), new Vector3(...light.direction)).intersectBox(box, new Vector3());
    const best = (light: Light) =>
      Math.max(illuminance(light, center), light.type === 'spot' ? illuminance(light, aimedAt(light) ?? center) : 0);
    if (lights.reduce((sum, light) => sum + best(light), 0) >= DARK_LUX) lit++;
  }
  return 2 * lit >= probes;
}

/** A model as a scene of one object. It gets the default sky unless its own lights are enough to see it by. */
export function bareModelScene(path: string, model: Model): OpenScene {
  const file = basename(path);
  const title = basename(path, extname(path)) || file;
  const objects = { [title]: { model: file } };
  const assets = { ...NO_ASSETS, models: new Map([[file, model]]) };
  const hasLights = model.nodes.some((node) => node.light);
  const isLit = hasLights && lightsItself(new Pose(buildGraph(objects, assets)));
  const document: SceneDocument = {
    version: 1,
    title,
    ...(isLit && { environment: [0, 0, 0] }),
    objects,
  };
  const tooDark =
    hasLights && !isLit ? ["The model's own lights leave most of it dark, so it also has the default sky."] : [];
  return { path, document, assets, warnings: [...model.warnings, ...tooDark] };
}
