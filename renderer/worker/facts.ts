import { Matrix4 } from 'three';
import type { Evaluation } from '../../engine/scene/evaluate.ts';
import { measureMesh } from '../../engine/scene/evaluation/pose.ts';
import { type Bounds, GeometryFlag, type Instance, type Scene } from '../../engine/scene/scene.ts';
import type { ObjectFacts, ObjectRow, SceneFacts } from './report.ts';

export function sceneFacts({ scene, triangles, bounds, duration }: Evaluation): SceneFacts {
  const lights = { point: 0, spot: 0, directional: 0, sphere: 0, rectangle: 0 };
  for (const { type } of scene.lights) lights[type]++;
  const { camera, params } = scene;
  // Its pixels would be copied to the page with every frame.
  const { map: _, ...environment } = scene.environment;
  return { triangles, materials: scene.materials.length, lights, bounds, camera, environment, duration, params };
}

/** Gives back `previous` when nothing in it changed, as when objects only move. */
export function objectRows(instances: Scene['instances'], previous: readonly ObjectRow[]): readonly ObjectRow[] {
  const rows = instances.map(({ key, name, mesh, subMeshes }): ObjectRow => {
    const reason = subMeshes.find(({ dropped }) => dropped)?.dropped;
    return {
      key,
      name,
      isProcedural: mesh.geometries.some(({ kind }) => kind === 'boxes'),
      culled: reason ? { reason, isPartly: subMeshes.some(({ dropped }) => !dropped) } : undefined,
    };
  });
  const isSame = ({ key, culled }: ObjectRow, i: number): boolean =>
    key === previous[i].key &&
    culled?.reason === previous[i].culled?.reason &&
    culled?.isPartly === previous[i].culled?.isPartly;
  return rows.length === previous.length && rows.every(isSame) ? previous : rows;
}

export function objectFacts(scene: Scene, instance: Instance): ObjectFacts {
  const { name, transform, id, mask, tableOffset, animated, mesh } = instance;
  return {
    name,
    position: [transform[12], transform[13], transform[14]],
    bounds: worldBounds(instance),
    id,
    mask,
    tableOffset,
    isAnimated: animated,
    subMeshes: instance.subMeshes.map(({ material, flags, dropped }, i) => {
      const geometry = mesh.geometries[i];
      const { name, baseColor, baseColorTexture } = scene.materials[material];
      const image = baseColorTexture?.image;
      return {
        material: name,
        baseColor: [baseColor[0], baseColor[1], baseColor[2]],
        texture: image && { width: image.width, height: image.height },
        triangles: geometry.kind === 'triangles' ? geometry.indices.length / 3 : 0,
        boxes: geometry.kind === 'boxes' ? geometry.boxes.length / 6 : 0,
        isOpaque: (flags & GeometryFlag.opaque) !== 0,
        dropped,
      };
    }),
  };
}

function worldBounds({ mesh, transform }: Instance): Bounds | undefined {
  const box = measureMesh(mesh).applyMatrix4(new Matrix4().fromArray(transform));
  return box.isEmpty() ? undefined : { min: box.min.toArray(), max: box.max.toArray() };
}
