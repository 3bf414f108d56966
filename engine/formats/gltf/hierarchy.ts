import { InputError } from '../../errors.ts';
import { MAX_NODES } from '../limits.ts';
import type { ModelNode } from '../model.ts';
import type { Asset } from './asset.ts';
import { type Gltf, lookUp } from './schema.ts';
import { transformOf } from './transforms.ts';

/** What an orthographic camera gets if it is ever made a perspective one. */
const FALLBACK_FOV = 40;

export interface Hierarchy {
  nodes: ModelNode[];
  /** From an index into the file's nodes to one into `nodes`, in the order of `nodes`. */
  placed: Map<number, number>;
  /** The file's nodes whose meshes and lights KHR_node_visibility hides. */
  hidden: Set<number>;
}

/** The default scene's nodes, depth first, with their cameras and lights but not yet their meshes. */
export function readHierarchy(asset: Asset): Hierarchy {
  const { gltf } = asset;
  if (gltf.nodes.length > MAX_NODES)
    throw new InputError(`it has ${gltf.nodes.length} nodes; the limit is ${MAX_NODES}`);
  const parents = findParents(gltf);
  const sceneIndex = gltf.scene ?? 0;
  if (gltf.scenes.length > 1)
    asset.warnings.add(`Only scenes[${sceneIndex}] of the file's ${gltf.scenes.length} is loaded.`);
  const listed = new Set(
    gltf.scenes.length ? lookUp(gltf.scenes, sceneIndex, 'scenes', 'scene').nodes : gltf.nodes.keys(),
  );
  for (const index of listed) lookUp(gltf.nodes, index, 'nodes', `scenes[${sceneIndex}]`);
  // Some exporters list children in the scene as well as their parents.
  const pending = [...listed].filter((index) => !listed.has(parents[index])).reverse();

  const nodes: ModelNode[] = [];
  const placed = new Map<number, number>();
  const hidden = new Set<number>();
  for (let index = pending.pop(); index !== undefined; index = pending.pop()) {
    if (placed.has(index)) continue;
    const node = readNode(asset, index, placed.get(parents[index]));
    if (hidden.has(parents[index]) || gltf.nodes[index].extensions?.KHR_node_visibility?.visible === false) {
      hidden.add(index);
      node.light = undefined;
    }
    nodes.push(node);
    placed.set(index, nodes.length - 1);
    for (const child of gltf.nodes[index].children?.toReversed() ?? []) pending.push(child);
  }
  return { nodes, placed, hidden };
}

/** Each node's parent, or -1, once it is certain that the nodes form trees. */
function findParents({ nodes }: Gltf): Int32Array {
  const parents = new Int32Array(nodes.length).fill(-1);
  for (const [index, { children = [] }] of nodes.entries()) {
    for (const child of children) {
      lookUp(nodes, child, 'nodes', `nodes[${index}]`);
      if (parents[child] >= 0 && parents[child] !== index) {
        throw new InputError(`nodes[${child}] is a child of both nodes[${parents[child]}] and nodes[${index}]`);
      }
      parents[child] = index;
    }
  }
  const reachedFrom = new Int32Array(nodes.length).fill(-1);
  for (let start = 0; start < nodes.length; start++) {
    let index = start;
    for (; index >= 0 && reachedFrom[index] < 0; index = parents[index]) reachedFrom[index] = start;
    if (reachedFrom[index] === start)
      throw new InputError(`nodes[${index}] is its own ancestor: the nodes form a cycle`);
  }
  return parents;
}

function readNode(asset: Asset, index: number, parent?: number): ModelNode {
  const { gltf } = asset;
  const [source, place] = [gltf.nodes[index], `nodes[${index}]`];
  const meshName = source.mesh === undefined ? '' : lookUp(gltf.meshes, source.mesh, 'meshes', place).name;
  const { translation, rotation, scale, matrix } = transformOf(source);
  const name = source.name || meshName || `Node ${index}`;
  const node: ModelNode = { name, parent, translation, rotation, scale, matrix, mesh: undefined, materials: undefined };
  if (source.camera !== undefined) {
    const camera = lookUp(gltf.cameras, source.camera, 'cameras', place);
    const { fov, orthographicHeight } =
      camera.type === 'perspective'
        ? { fov: (camera.perspective.yfov * 180) / Math.PI, orthographicHeight: undefined }
        : { fov: FALLBACK_FOV, orthographicHeight: 2 * Math.abs(camera.orthographic.ymag) };
    if (fov > 0 && fov < 180 && orthographicHeight !== 0) node.camera = { fov, orthographicHeight };
    else asset.warnings.add(`cameras[${source.camera}] has an impossible field of view, and is left out.`);
  }
  const light = source.extensions?.KHR_lights_punctual?.light;
  if (light !== undefined) {
    const { spot, ...rest } = lookUp(gltf.extensions?.KHR_lights_punctual?.lights ?? [], light, 'lights', place);
    node.light = { ...rest, innerCone: spot.innerConeAngle, outerCone: spot.outerConeAngle, angle: 0 };
  }
  return node;
}
