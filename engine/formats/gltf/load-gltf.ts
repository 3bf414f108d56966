import type { ReadFile } from '../../files.ts';
import { getOrMake } from '../../scene/evaluation/memo.ts';
import { localDecoders } from '../decoders.ts';
import type { LoadOptions } from '../load-model.ts';
import type { Model, ModelNode } from '../model.ts';
import { Accessors } from './accessors.ts';
import { readAnimations } from './animations.ts';
import { Asset } from './asset.ts';
import { readContainer } from './container.ts';
import { targetCount } from './deformation.ts';
import { checkExtensions } from './extensions.ts';
import { type Hierarchy, readHierarchy } from './hierarchy.ts';
import { expandInstances } from './instancing.ts';
import { planMaterial } from './material-plan.ts';
import { loadMaterial } from './materials.ts';
import { loadMesh, type MeshSource, type MeshUse } from './meshes.ts';
import { DEFAULT_MATERIAL, parseGltf } from './schema.ts';
import { readSkin } from './skins.ts';
import { Textures } from './textures.ts';

/** Counts a piece of work towards the progress shown. */
type Track = <T>(work: Promise<T>) => Promise<T>;

export async function loadGltf(bytes: Uint8Array, readUri: ReadFile, options: LoadOptions): Promise<Model> {
  const { json, binary } = readContainer(bytes);
  const gltf = parseGltf(json);
  const asset = new Asset(gltf, readUri, options.decoders ?? localDecoders);
  checkExtensions(asset);
  const hierarchy = readHierarchy(asset);
  await asset.loadBuffers(binary);
  const accessors = new Accessors(asset);

  let [started, finished] = [0, 0];
  const track: Track = (work) => {
    started++;
    return work.finally(() => options.onProgress?.('Decoding the model', ++finished / started));
  };
  const sources = [...gltf.materials];
  if (gltf.meshes.some((mesh) => mesh.primitives.some(({ material }) => material === undefined))) {
    sources.push(DEFAULT_MATERIAL);
  }
  const plans = sources.map((source, i) => {
    const plan = planMaterial(source, i, (problem) => asset.warnings.add(problem));
    return options.textures === false ? { ...plan, maps: {}, tangentUvs: undefined } : plan;
  });
  const textures = new Textures(asset);
  const [materials, instancesOf] = await Promise.all([
    Promise.all(plans.map((plan, i) => track(loadMaterial(plan, textures, `materials[${i}]`)))),
    attachMeshes({ asset, accessors, plans: plans.slice(0, gltf.materials.length) }, hierarchy, track),
  ]);
  const variants = gltf.extensions?.KHR_materials_variants?.variants;
  return {
    nodes: hierarchy.nodes,
    materials,
    animations: readAnimations(asset, accessors, hierarchy, instancesOf),
    materialVariants: variants?.map(({ name }, i) => name || `Variant ${i}`),
    // Sorted, because decoders finish in any order.
    warnings: [...asset.warnings].sort(),
  };
}

/** Returns the nodes that GPU instancing added, by their parent. */
async function attachMeshes(source: MeshSource, hierarchy: Hierarchy, track: Track): Promise<Map<number, number[]>> {
  const { asset, accessors } = source;
  const { nodes, placed, hidden } = hierarchy;
  const skins = new Map<number, ModelNode['skin']>();
  const uses = new Map<number, MeshUse>();
  for (const [index, node] of placed) {
    const { mesh, skin: skinIndex } = asset.gltf.nodes[index];
    if (mesh === undefined || hidden.has(index)) continue;
    const use = getOrMake(uses, mesh, (): MeshUse => ({ mesh }));
    if (skinIndex === undefined) continue;
    const skin = getOrMake(skins, skinIndex, () => readSkin(asset, accessors, hierarchy, skinIndex, `nodes[${index}]`));
    if (!skin) continue;
    nodes[node].skin = skin;
    use.joints = Math.min(use.joints ?? Infinity, skin.joints.length);
  }
  const meshes = new Map(
    await Promise.all([...uses].map(async ([mesh, use]) => [mesh, await track(loadMesh(source, use))] as const)),
  );

  const instancesOf = new Map<number, number[]>();
  for (const [index, at] of placed) {
    const { mesh, weights, extensions } = asset.gltf.nodes[index];
    if (mesh === undefined || hidden.has(index)) continue;
    const place = `nodes[${index}]`;
    const node = Object.assign(nodes[at], meshes.get(mesh));
    if (!node.mesh?.geometries.some((geometry) => 'skin' in geometry && geometry.skin)) node.skin &&= undefined;
    const length = node.mesh ? targetCount(asset, mesh) : 0;
    if (length > 0) {
      asset.budget.claim(length * 8, place);
      node.weights = Array.from({ length }, (_, i) => (weights ?? asset.gltf.meshes[mesh].weights)[i] ?? 0);
    }
    const instancing = extensions?.EXT_mesh_gpu_instancing;
    if (!instancing) continue;
    const first = nodes.length;
    expandInstances(nodes, at, instancing.attributes, accessors, `${place}.EXT_mesh_gpu_instancing`);
    if (nodes.length > first)
      instancesOf.set(
        at,
        Array.from({ length: nodes.length - first }, (_, i) => first + i),
      );
  }
  return instancesOf;
}
