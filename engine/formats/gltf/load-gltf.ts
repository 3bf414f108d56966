import type { ReadFile } from '../../files.ts';
import { localDecoders } from '../decoders.ts';
import type { LoadOptions } from '../load-model.ts';
import type { Model } from '../model.ts';
import { Accessors } from './accessors.ts';
import { readAnimations } from './animations.ts';
import { Asset } from './asset.ts';
import { readContainer } from './container.ts';
import { checkExtensions } from './extensions.ts';
import { type Hierarchy, readHierarchy } from './hierarchy.ts';
import { expandInstances } from './instancing.ts';
import { loadMaterial } from './materials.ts';
import { type LoadedMesh, loadMesh } from './meshes.ts';
import { DEFAULT_MATERIAL, parseGltf } from './schema.ts';
import { restJoints } from './skins.ts';
import { Textures } from './textures.ts';

/** Counts a piece of work towards the progress shown. */
type Track = <T>(work: Promise<T>) => Promise<T>;

export async function loadGltf(bytes: Uint8Array, readUri: ReadFile, options: LoadOptions): Promise<Model> {
  const { json, binary } = readContainer(bytes);
  const asset = new Asset(parseGltf(json), readUri, options.decoders ?? localDecoders);
  checkExtensions(asset);
  const hierarchy = readHierarchy(asset);
  await asset.loadBuffers(binary);
  const accessors = new Accessors(asset);
  const animations = readAnimations(asset, accessors, hierarchy);

  let [started, finished] = [0, 0];
  const track: Track = (work) => {
    started++;
    return work.finally(() => options.onProgress?.('Decoding the model', ++finished / started));
  };
  const textures = options.textures === false ? undefined : new Textures(asset);
  const sources = [...asset.gltf.materials];
  if (asset.gltf.meshes.some((mesh) => mesh.primitives.some(({ material }) => material === undefined))) {
    sources.push(DEFAULT_MATERIAL);
  }
  const [materials] = await Promise.all([
    Promise.all(sources.map((source, i) => track(loadMaterial(asset, source, i, textures)))),
    attachMeshes(asset, accessors, hierarchy, track),
  ]);
  // Sorted, because decoders finish in any order.
  return { nodes: hierarchy.nodes, materials, animations, warnings: [...asset.warnings].sort() };
}

async function attachMeshes(asset: Asset, accessors: Accessors, hierarchy: Hierarchy, track: Track): Promise<void> {
  const { nodes, placed } = hierarchy;
  const joints = restJoints(asset, accessors, hierarchy);
  const loading = new Map<string, Promise<[string, LoadedMesh]>>();
  const keys = new Map<number, string>();
  for (const index of placed.keys()) {
    const { mesh, weights } = asset.gltf.nodes[index];
    if (mesh === undefined) continue;
    // Nodes share a mesh only if they give it the same shape.
    const key = joints.has(index) ? `skinned ${index}` : `${mesh} ${weights ?? ''}`;
    keys.set(index, key);
    if (loading.has(key)) continue;
    const work = track(loadMesh(asset, accessors, { mesh, weights, joints: joints.get(index) }));
    loading.set(
      key,
      work.then((loaded) => [key, loaded]),
    );
  }
  const meshes = new Map(await Promise.all(loading.values()));
  for (const [index, key] of keys) {
    const node = placed.get(index) as number;
    Object.assign(nodes[node], meshes.get(key));
    const instancing = asset.gltf.nodes[index].extensions?.EXT_mesh_gpu_instancing;
    if (instancing)
      expandInstances(nodes, node, instancing.attributes, accessors, `nodes[${index}].EXT_mesh_gpu_instancing`);
  }
}
