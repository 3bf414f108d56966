import type { Features } from '../../engine/compiler/compile.ts';
import type { TableUse } from '../../engine/compiler/lower/targets.ts';
import type { FieldPath } from '../../engine/scene/document/field-error.ts';
import type { Evaluation } from '../../engine/scene/evaluate.ts';
import { sameJson } from '../../engine/scene/evaluation/memo.ts';
import type { Instance, Scene } from '../../engine/scene/scene.ts';
import { shadingFeatures } from '../../engine/tracer/features.ts';
import { surveyInstances } from '../../engine/tracer/scene-geometry.ts';
import { isOpaque } from '../../engine/tracer/scene-tables.ts';

const LASTING_FIELDS = ['key', 'name', 'mesh', 'subMeshes', 'mask', 'flags', 'tableOffset', 'hiddenFrom'] as const;

/** How the scene's geometry meets the pipeline. It grows with what is distinct, not with the instances. */
export interface Usage {
  uses: readonly TableUse[];
  features: Features;
  materials: readonly MaterialUse[];
  users: readonly TableUser[];
}

export interface MaterialUse {
  name: string;
  /** Its entries in the document: one for each object that has it, if it is a model's. The default has none. */
  entries: FieldPath[];
  onTriangles: boolean;
  onBoxes: boolean;
  isEverTransparent: boolean;
}

/** The sub-meshes of one material that select the same records. */
export interface TableUser extends Pick<TableUse, 'tableOffset' | 'geometryIndex'> {
  /** An index into `Usage.materials`. */
  material: number;
  /** The first instance's name. */
  instance: string;
  count: number;
}

/** Whether two lists hold the same instances, wherever they stand and however they are posed. */
export function onlyMoved(before: Scene['instances'], after: Scene['instances']): boolean {
  const isAlike = (a: Instance, b: Instance): boolean =>
    a === b || LASTING_FIELDS.every((field) => a[field] === b[field]);
  return before === after || (before.length === after.length && after.every((each, i) => isAlike(each, before[i])));
}

/** For evaluations whose instances have `onlyMoved`. */
export function mayChangeUsage(next: Evaluation, previous: Evaluation): boolean {
  if (next.slots !== previous.slots) return true;
  const traitsOf = ({ scene }: Evaluation) => [shadingFeatures(scene), scene.materials.map(({ name }) => name)];
  const parts = ['materials', 'lights', 'data', 'environment'] as const;
  return (
    parts.some((part) => next.scene[part] !== previous.scene[part]) && !sameJson(traitsOf(next), traitsOf(previous))
  );
}

export function usageOf({ scene, slots }: Evaluation): Usage {
  const { uses, features } = surveyInstances(scene.instances);
  const users = new Map<string, TableUser>();
  const owners = slots.map(() => new Set<string>());
  const traits = slots.map(() => ({ onTriangles: false, onBoxes: false, isEverTransparent: false }));
  for (const instance of scene.instances) {
    const { key, name, tableOffset, mesh, subMeshes } = instance;
    for (const [geometryIndex, subMesh] of subMeshes.entries()) {
      const { material } = subMesh;
      const id = `${tableOffset} ${geometryIndex} ${material}`;
      const user = users.get(id);
      if (user) user.count++;
      else users.set(id, { tableOffset, geometryIndex, material, instance: name, count: 1 });
      if (slots[material].imported) owners[material].add(key.slice(key.indexOf(':') + 1));
      traits[material][mesh.geometries[geometryIndex].kind === 'boxes' ? 'onBoxes' : 'onTriangles'] = true;
      traits[material].isEverTransparent ||= !isOpaque(instance, subMesh);
    }
  }
  const materials = slots.map(({ name, imported }, i): MaterialUse => {
    const ofModel = [...owners[i]].map((object) => ['objects', object, 'materials', imported?.name as string]);
    const entries = name !== undefined ? [['materials', name]] : imported?.name ? ofModel : [];
    return { name: scene.materials[i].name || `material ${i}`, entries, ...traits[i] };
  });
  return {
    uses,
    features: { ...features, INSTANCES: true, ...shadingFeatures(scene) },
    materials,
    users: [...users.values()],
  };
}
