import { InputError } from '../../errors.ts';
import type { Model, ModelNode } from '../../formats/model.ts';
import { type Assets, assetOf, isMissing } from '../assets.ts';
import { entriesOf } from '../document/entries.ts';
import type { MaterialEntry, NodeOverride, SceneObject, SubMeshEntry } from '../document/schema/objects.ts';
import { nodeKey, objectKey } from '../keys.ts';
import { lookUp } from '../records.ts';
import type { Material, Mesh } from '../scene.ts';
import { choices, count, quote } from '../wording.ts';
import { type Motion, modelMotions, objectMotion } from './animation.ts';
import { branchOf } from './branch.ts';
import { type Rig, rigOf } from './deformation.ts';
import { getOrMake, identityOf } from './memo.ts';
import { meshOf } from './meshes.ts';
import { nodeName, overriddenPlacing, overrideKeysOf } from './model-nodes.ts';
import { stateOf } from './node-state.ts';
import { type Placing, placingOf } from './transform.ts';

export const MAX_NODES = 2_000_000;
/** Joints and morph targets, counted for each instance that they deform. */
export const MAX_DEFORMERS = 4_000_000;

export interface GraphNode {
  /** An index into `Graph.nodes`, or -1. */
  parent: number;
  /** The object that it is, or whose model it belongs to. */
  object: string;
  rest: Placing;
  motion: Motion | undefined;
  /** It or an ancestor has a motion. */
  moves: boolean;
  /** Its own `NodeState` bits. */
  state: number;
}

/** Where one of `Scene.materials` comes from: the document's of that name, a model's, or neither for the default. */
export interface MaterialSlot {
  name?: string;
  imported?: Material;
  override?: MaterialEntry;
}

export interface Part {
  /** An index into `Graph.slots`. */
  material: number;
  /** A sub-mesh's, in the document. */
  name?: string;
  /** The name of the model's own material, whatever replaces it. */
  imported?: string;
  geometryFlags?: SceneObject['geometryFlags'];
}

type Settings = Pick<SceneObject, 'mask' | 'layer' | 'shadowCasting' | 'instanceFlags' | 'tableOffset'>;

/** All that instances can have in common. Culling by material and the shader table work on these few. */
export interface Prototype extends Settings {
  mesh: Mesh;
  parts: readonly Part[];
  /** The first object that uses it, for messages. */
  objectName: string;
}

/** An instance before it is posed and culled. */
export interface Placement {
  key: string;
  name: string;
  id: number;
  node: number;
  prototype: number;
  rig: Rig | undefined;
}

/** Where an object's model lies in `Graph.nodes`: its nodes follow `first` in their own order. */
export interface PlacedModel {
  model: Model;
  first: number;
}

/** The document's objects and their models' nodes as one flat hierarchy. It does not depend on time. */
export interface Graph {
  objects: Readonly<Record<string, SceneObject>>;
  /** Each object's index in `nodes`. */
  objectNodes: ReadonlyMap<string, number>;
  /** By object. */
  models: ReadonlyMap<string, PlacedModel>;
  /** Parents come before their children. */
  nodes: GraphNode[];
  placements: Placement[];
  prototypes: Prototype[];
  slots: MaterialSlot[];
  /** By slot: the object whose `materials` it comes from, if only one object has it. */
  slotOwners: (string | undefined)[];
  lights: { node: number; name: string; light: NonNullable<ModelNode['light']> }[];
  camera?: { node: number; lens: NonNullable<ModelNode['camera']> };
  duration: number;
  triangles: number;
  warnings: string[];
}

function modelOf({ model, node }: SceneObject, assets: Assets): Model | undefined {
  if (model === undefined || isMissing(assets, 'models', model)) return undefined;
  const whole = assetOf(assets.models, model);
  return node === undefined ? whole : branchOf(whole, node);
}

function settingsOf({ mask, layer, shadowCasting, instanceFlags, tableOffset }: SceneObject): Settings {
  return { mask, layer, shadowCasting, instanceFlags, tableOffset };
}

const recipes = new WeakMap<SceneObject, string>();

/** Equal for objects of built-in parts that share a prototype. It is kept, as adding one object builds all again. */
function recipeOf(object: SceneObject): string {
  const { shape, boxes, subMeshes, material, geometryFlags } = object;
  return getOrMake(recipes, object, () =>
    JSON.stringify([shape, boxes, subMeshes, material, geometryFlags, settingsOf(object)]),
  );
}

export function buildGraph(objects: Readonly<Record<string, SceneObject>>, assets: Assets): Graph {
  const { names, values } = entriesOf(objects);
  const nodes = values.reduce((sum, object) => sum + 1 + (modelOf(object, assets)?.nodes.length ?? 0), 0);
  if (nodes > MAX_NODES) {
    throw new InputError(
      `The scene has ${count(nodes)} objects and model nodes, and the limit is ${count(MAX_NODES)}.`,
    );
  }
  const builder = new GraphBuilder(objects, assets);
  for (const [index, name] of names.entries()) builder.addObject(name, values[index], names.length === 1);
  return builder.graph;
}

class GraphBuilder {
  private readonly objectNodes = new Map<string, number>();
  private readonly models = new Map<string, PlacedModel>();
  readonly graph: Graph = {
    objects: {},
    objectNodes: this.objectNodes,
    models: this.models,
    nodes: [],
    placements: [],
    prototypes: [],
    slots: [],
    slotOwners: [],
    lights: [],
    duration: 0,
    triangles: 0,
    warnings: [],
  };
  private readonly slotIndices = new Map<string, number>();
  private readonly prototypeIndices = new Map<string, number>();
  private readonly prototypeTriangles: number[] = [];
  private readonly builtIns = new Map<string, number>();
  private deformers = 0;
  private readonly assets: Assets;

  constructor(objects: Readonly<Record<string, SceneObject>>, assets: Assets) {
    this.graph.objects = objects;
    this.assets = assets;
  }

  addObject(name: string, object: SceneObject, isAlone: boolean): void {
    const node = this.objectNode(name);
    const model = modelOf(object, this.assets);
    if (model) {
      this.addModel(name, object, model, node, isAlone ? '' : `${name}/`);
      return;
    }
    const prototype = getOrMake(this.builtIns, recipeOf(object), () => this.builtInPrototype(name, object));
    if (prototype >= 0) this.place(objectKey(name), name, object, node, prototype);
  }

  /** -1 for an object without geometry. */
  private builtInPrototype(name: string, object: SceneObject): number {
    const { shape, boxes, subMeshes } = object;
    const written: [string | undefined, SubMeshEntry][] =
      shape || boxes ? [[undefined, { shape, boxes }]] : Object.entries(subMeshes ?? {});
    const entries = written.filter(
      ([, part]) => typeof part.boxes !== 'string' || !isMissing(this.assets, 'boxes', part.boxes),
    );
    if (!entries.length) return -1;
    const mesh = meshOf(
      entries.map(([, part]) => part),
      this.assets,
    );
    const parts = entries.map(([partName, part]) => ({
      material: this.slot({ name: part.material ?? object.material }),
      name: partName,
      geometryFlags: part.geometryFlags ?? object.geometryFlags,
    }));
    return this.prototype(name, object, mesh, parts);
  }

  private addModel(name: string, object: SceneObject, model: Model, root: number, prefix: string): void {
    const { graph } = this;
    const { materialVariant, geometryFlags } = object;
    const clips = object.animation?.clips;
    const namesOf = (items: readonly { name: string }[]) => () => items.map((item) => item.name);
    this.warnOfStrays(name, 'material', Object.keys(object.materials ?? {}), namesOf(model.materials));
    this.warnOfStrays(name, 'animation', clips ?? [], namesOf(model.animations));
    this.warnOfStrays(name, 'node', Object.keys(object.nodes ?? {}), () => overrideKeysOf(model).keys);
    if (object.node !== undefined && !model.nodes.length) {
      const whole = assetOf(this.assets.models, object.model as string);
      this.warnOfStrays(name, 'node', [object.node], () => overrideKeysOf(whole).keys);
    }
    const variants = model.materialVariants ?? [];
    this.warnOfStrays(name, 'material variant', materialVariant ? [materialVariant] : [], () => variants);
    const variant = variants.indexOf(materialVariant as string);
    // Only the materials in use get a slot: those of other variants would bring their textures.
    const slots = new Map<number, number>();
    const slotOf = (index: number) => getOrMake(slots, index, () => this.importedSlot(name, object, model, index));
    if (!variants.length && object.node === undefined) for (const index of model.materials.keys()) slotOf(index);
    const overrides = new Map<number | undefined, NodeOverride>(
      Object.entries(object.nodes ?? {}).map(([key, override]) => [overrideKeysOf(model).indices.get(key), override]),
    );
    const assigned = new Map<number | undefined, string>();
    const motions = modelMotions(model, clips);
    const prototypes = new Map<Mesh, Map<string, number>>();
    const placed = { model, first: graph.nodes.length };
    this.models.set(name, placed);
    model.nodes.forEach((source, index) => {
      const { parent, mesh, light, camera } = source;
      const override = overrides.get(index);
      const rest = overriddenPlacing(source, override);
      const above = parent === undefined ? root : placed.first + parent;
      const node = this.addNode(above, name, rest, motions.nodes.get(index), override);
      const replacement = override?.material ?? assigned.get(parent);
      if (replacement !== undefined) assigned.set(index, replacement);
      if (light) graph.lights.push({ node, name: light.name ?? prefix + nodeName(model, index), light });
      if (camera) graph.camera ??= { node, lens: camera };
      if (!mesh?.geometries.length) return;
      const materials = source.variantMaterials?.[variant] ?? source.materials ?? [];
      const prototype = getOrMake(
        getOrMake(prototypes, mesh, () => new Map()),
        replacement === undefined ? materials.join() : `${materials} ${replacement}`,
        () => {
          const parts = mesh.geometries.map((_, at) => ({
            material: replacement === undefined ? slotOf(materials[at]) : this.slot({ name: replacement }),
            imported: model.materials[materials[at]]?.name,
            geometryFlags,
          }));
          return this.prototype(name, object, mesh, parts);
        },
      );
      const rig = rigOf(source, motions.weights.get(index), root, placed.first);
      graph.duration = Math.max(graph.duration, rig?.morphing?.duration ?? 0);
      this.place(nodeKey(name, index), prefix + nodeName(model, index), object, node, prototype, rig);
    });
  }

  private importedSlot(name: string, object: SceneObject, model: Model, index: number): number {
    const imported = model.materials[index];
    const override = imported && lookUp(object.materials, imported.name);
    if (typeof override === 'string') return this.slot({ name: override });
    const isKept = imported && (override || object.material === undefined);
    return isKept ? this.slot({ imported, override }, name) : this.slot({ name: object.material });
  }

  /** Not an error: a model may be exported again without something, and the scene should still open. */
  private warnOfStrays(object: string, kind: string, names: readonly string[], known: () => readonly string[]): void {
    if (!names.length) return;
    const knownNames = new Set(known());
    let others: string | undefined;
    for (const name of names.filter((name) => !knownNames.has(name))) {
      others ??= choices(`${kind}s`, [...knownNames]);
      this.graph.warnings.push(`The model of object ${quote(object)} has no ${kind} ${quote(name)}. ${others}.`);
    }
  }

  /** Adds the object's missing ancestors first, without recursion, as a chain of parents may be long. */
  private objectNode(name: string): number {
    const missing: string[] = [];
    let next: string | undefined = name;
    for (; next !== undefined && !this.objectNodes.has(next); next = lookUp(this.graph.objects, next)?.parent) {
      this.objectNodes.set(next, -1);
      missing.push(next);
    }
    let node = next === undefined ? -1 : (this.objectNodes.get(next) as number);
    for (const ancestor of missing.reverse()) {
      const object = lookUp(this.graph.objects, ancestor) ?? {};
      node = this.addNode(node, ancestor, placingOf(object), objectMotion(object), object);
      this.objectNodes.set(ancestor, node);
    }
    return node;
  }

  private addNode(parent: number, object: string, rest: Placing, motion?: Motion, flags?: NodeOverride): number {
    const { graph } = this;
    if (motion) graph.duration = Math.max(graph.duration, motion.duration);
    const moves = motion !== undefined || (parent >= 0 && graph.nodes[parent].moves);
    return graph.nodes.push({ parent, object, rest, motion, moves, state: flags ? stateOf(flags) : 0 }) - 1;
  }

  private slot(slot: MaterialSlot, owner?: string): number {
    const { slots, slotOwners } = this.graph;
    const key = JSON.stringify([slot.name, identityOf(slot.imported), slot.override]);
    const index = getOrMake(this.slotIndices, key, () => {
      slotOwners.push(owner);
      return slots.push(slot) - 1;
    });
    if (slotOwners[index] !== owner) slotOwners[index] = undefined;
    return index;
  }

  private prototype(objectName: string, object: SceneObject, mesh: Mesh, parts: readonly Part[]): number {
    const settings = settingsOf(object);
    return getOrMake(this.prototypeIndices, JSON.stringify([identityOf(mesh), parts, settings]), () => {
      this.prototypeTriangles.push(
        mesh.geometries.reduce(
          (sum, geometry) => sum + (geometry.kind === 'triangles' ? geometry.indices.length / 3 : 0),
          0,
        ),
      );
      return this.graph.prototypes.push({ mesh, parts, objectName, ...settings }) - 1;
    });
  }

  private place(key: string, name: string, object: SceneObject, node: number, prototype: number, rig?: Rig): void {
    const { graph } = this;
    this.deformers += (rig?.skin?.joints.length ?? 0) + (rig?.weights?.length ?? 0);
    if (this.deformers > MAX_DEFORMERS) {
      throw new InputError(
        `The scene's meshes have more joints and morph targets than the limit of ${count(MAX_DEFORMERS)}. Use fewer animated copies.`,
      );
    }
    graph.placements.push({ key, name, id: object.id ?? graph.placements.length, node, prototype, rig });
    graph.triangles += this.prototypeTriangles[prototype];
  }
}
