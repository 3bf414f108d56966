import type { FieldPath } from '../document/field-error.ts';
import type { Graph, Part } from '../evaluation/graph.ts';
import type { Surface } from '../evaluation/materials.ts';
import { getOrMake } from '../evaluation/memo.ts';
import { overrideKeysOf } from '../evaluation/model-nodes.ts';
import { MATERIAL_MAPS, type MapName } from '../material.ts';
import { lookUp } from '../records.ts';
import type { Material } from '../scene.ts';

export interface ItemMaterial {
  name: string;
  /** An index into `Scene.materials`. */
  index: number;
  /** With the model's values, the defaults and any override applied. */
  values: Omit<Material, MapName>;
  maps: Partial<Record<MapName, { width: number; height: number }>>;
  /** Where its fields are set: the document's material, or the override of a model's. The default material has none. */
  path?: FieldPath;
  /** Where the name of one of the document's materials takes its place. */
  assignPath: FieldPath;
}

/** The override of a node, or of its nearest ancestor, that names a material. */
function assigningOverride({ nodes, models, objects }: Graph, node: number): string | undefined {
  const { object } = nodes[node];
  const [placed, overrides] = [models.get(object), objects[object].nodes];
  if (!placed || !overrides) return undefined;
  const { keys } = overrideKeysOf(placed.model);
  for (let next = node; next >= placed.first; next = nodes[next].parent) {
    if (lookUp(overrides, keys[next - placed.first])?.material !== undefined) return keys[next - placed.first];
  }
  return undefined;
}

function assignPathOf(graph: Graph, node: number, { name, imported }: Part): FieldPath {
  const entry = ['objects', graph.nodes[node].object];
  const override = assigningOverride(graph, node);
  if (override !== undefined) return [...entry, 'nodes', override, 'material'];
  if (imported) return [...entry, 'materials', imported];
  return name === undefined ? [...entry, 'material'] : [...entry, 'subMeshes', name, 'material'];
}

function describe(material: Material): Pick<ItemMaterial, 'values' | 'maps'> {
  const fields = Object.entries(material).filter(([, value]) => value !== undefined);
  const maps = fields.filter(([field]) => field in MATERIAL_MAPS);
  return {
    values: Object.fromEntries(fields.filter(([field]) => !(field in MATERIAL_MAPS))) as ItemMaterial['values'],
    maps: Object.fromEntries(maps.map(([map, { image }]) => [map, { width: image.width, height: image.height }])),
  };
}

/** The materials of some instances of one object, once for each place that assigns one. */
export function materialsOf(graph: Graph, instances: readonly number[], surfaces: readonly Surface[]): ItemMaterial[] {
  const found = new Map<string, ItemMaterial>();
  const seen = new Set<number>();
  for (const instance of instances) {
    const { node, prototype } = graph.placements[instance];
    if (seen.has(prototype)) continue;
    seen.add(prototype);
    for (const part of graph.prototypes[prototype].parts) {
      const assignPath = assignPathOf(graph, node, part);
      getOrMake(found, JSON.stringify([part.material, assignPath]), () => {
        const { name, imported } = graph.slots[part.material];
        const { material } = surfaces[part.material];
        const path = name === undefined ? imported && assignPath : ['materials', name];
        return { name: material.name, index: part.material, ...describe(material), path, assignPath };
      });
    }
  }
  return [...found.values()];
}
