import { InputError } from '../../errors.ts';
import type { Model, ModelNode } from '../../formats/model.ts';
import { type Assets, assetOf } from '../assets.ts';
import type { MaterialEntry, SceneObject, SubMeshEntry } from '../document/schema/objects.ts';
import { lookUp } from '../records.ts';
import type { Material, Mesh } from '../scene.ts';
import { choices, count, quote } from '../wording.ts';
import { type Motion, modelMotions, objectMotion } from './animation.ts';
import { getOrMake, identityOf, sameItems, sameJson } from './memo.ts';
import { meshOf } from './meshes.ts';
import { type Placing, placingOf } from './transform.ts';

export const MAX_NODES = 2_000_000;

export interface GraphNode {
  /** An index into `Graph.nodes`, or -1. */
  parent: number;
  rest: Placing;
  motion?: Motion;
  /** It or an ancestor has a motion. */
  moves: boolean;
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
  name?: string;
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
}

/** The document's objects and their models' nodes as one flat hierarchy. It does not depend on time. */
export interface Graph {
  objects: Readonly<Record<string, SceneObject>>;
  /** Each object's index in `nodes`. */
  objectNodes: ReadonlyMap<string, number>;
  /** Parents come before their children. */
  nodes: GraphNode[];
  placements: Placement[];
  prototypes: Prototype[];
  slots: MaterialSlot[];
  lights: { node: number; light: NonNullable<ModelNode['light']> }[];
  camera?: { node: number; lens: NonNullable<ModelNode['camera']> };
  duration: number;
  triangles: number;
  warnings: string[];
}

export function buildGraph(objects: Readonly<Record<string, SceneObject>>, assets: Assets): Graph {
  const entries = Object.entries(objects);
  const nodes = entries.reduce(
    (sum, [, { model }]) => sum + 1 + (model ? assetOf(assets.models, model).nodes.length : 0),
    0,
  );
  if (nodes > MAX_NODES) {
    throw new InputError(
      `The scene has ${count(nodes)} objects and model nodes, and the limit is ${count(MAX_NODES)}.`,
    );
  }
  const builder = new GraphBuilder(objects, assets);
  for (const [name, object] of entries) builder.addObject(name, object, entries.length === 1);
  return builder.graph;
}

const withoutTransform = ({ position: _p, rotation: _r, scale: _s, ...rest }: SceneObject) => rest;

/** The graph after an edit that only moves, turns or scales objects, as a drag does; undefined after any other. */
export function moveObjects(graph: Graph, objects: Graph['objects']): Graph | undefined {
  const names = Object.keys(objects);
  if (!sameItems(names, Object.keys(graph.objects))) return undefined;
  const nodes = graph.nodes.slice();
  for (const name of names) {
    const [old, object] = [graph.objects[name], objects[name]];
    if (old === object) continue;
    if (!sameJson(withoutTransform(old), withoutTransform(object))) return undefined;
    const index = graph.objectNodes.get(name) as number;
    nodes[index] = { ...nodes[index], rest: placingOf(object), motion: objectMotion(object) };
  }
  return { ...graph, objects, nodes };
}

class GraphBuilder {
  private readonly objectNodes = new Map<string, number>();
  readonly graph: Graph = {
    objects: {},
    objectNodes: this.objectNodes,
    nodes: [],
    placements: [],
    prototypes: [],
    slots: [],
    lights: [],
    duration: 0,
    triangles: 0,
    warnings: [],
  };
  private readonly slotIndices = new Map<string, number>();
  private readonly prototypeIndices = new Map<string, number>();
  private readonly prototypeTriangles: number[] = [];
  private readonly assets: Assets;

  constructor(objects: Readonly<Record<string, SceneObject>>, assets: Assets) {
    this.graph.objects = objects;
    this.assets = assets;
  }

  addObject(name: string, object: SceneObject, isAlone: boolean): void {
    const node = this.objectNode(name);
    const { model, shape, boxes, subMeshes } = object;
    if (model) {
      this.addModel(name, object, assetOf(this.assets.models, model), node, isAlone ? '' : `${name}/`);
      return;
    }
    const entries: [string | undefined, SubMeshEntry][] =
      shape || boxes ? [[undefined, { shape, boxes }]] : Object.entries(subMeshes ?? {});
    if (!entries.length) return;
    const mesh = meshOf(
      entries.map(([, part]) => part),
      this.assets,
    );
    const parts = entries.map(([partName, part]) => ({
      material: this.slot({ name: part.material ?? object.material }),
      name: partName,
      geometryFlags: part.geometryFlags ?? object.geometryFlags,
    }));
    this.place(`:${name}`, name, object, node, this.prototype(name, object, mesh, parts));
  }

  private addModel(name: string, object: SceneObject, model: Model, root: number, prefix: string): void {
    const clips = object.animation?.clips;
    this.warnOfStrays(name, 'material', Object.keys(object.materials ?? {}), model.materials);
    this.warnOfStrays(name, 'animation', clips ?? [], model.animations);
    const slots = model.materials.map((imported) => {
      const override = lookUp(object.materials, imported.name);
      if (typeof override === 'string') return this.slot({ name: override });
      return this.slot(override || object.material === undefined ? { imported, override } : { name: object.material });
    });
    const motions = modelMotions(model, clips);
    const prototypes = new Map<Mesh, Map<string, number>>();
    const first = this.graph.nodes.length;
    model.nodes.forEach((source, index) => {
      const { parent, mesh, materials = [], light, camera } = source;
      const node = this.addNode(parent === undefined ? root : first + parent, source, motions.get(index));
      if (light) this.graph.lights.push({ node, light });
      if (camera) this.graph.camera ??= { node, lens: camera };
      if (!mesh?.geometries.length) return;
      const prototype = getOrMake(
        getOrMake(prototypes, mesh, () => new Map()),
        materials.join(),
        () => {
          const parts = mesh.geometries.map((_, at) => ({
            material: slots[materials[at]] ?? this.slot({ name: object.material }),
            geometryFlags: object.geometryFlags,
          }));
          return this.prototype(name, object, mesh, parts);
        },
      );
      this.place(`${index}:${name}`, prefix + (source.name || `node ${index}`), object, node, prototype);
    });
  }

  /** Not an error: a model may be exported again without something, and the scene should still open. */
  private warnOfStrays(
    object: string,
    kind: string,
    names: readonly string[],
    known: readonly { name: string }[],
  ): void {
    if (!names.length) return;
    const knownNames = new Set(known.map(({ name }) => name));
    for (const name of names.filter((name) => !knownNames.has(name))) {
      const others = choices(`${kind}s`, [...knownNames]);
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
      node = this.addNode(node, placingOf(object), objectMotion(object));
      this.objectNodes.set(ancestor, node);
    }
    return node;
  }

  private addNode(parent: number, rest: Placing, motion: Motion | undefined): number {
    const { graph } = this;
    if (motion) graph.duration = Math.max(graph.duration, motion.duration);
    const moves = motion !== undefined || (parent >= 0 && graph.nodes[parent].moves);
    return graph.nodes.push({ parent, rest, motion, moves }) - 1;
  }

  private slot(slot: MaterialSlot): number {
    const key = JSON.stringify([slot.name, identityOf(slot.imported), slot.override]);
    return getOrMake(this.slotIndices, key, () => this.graph.slots.push(slot) - 1);
  }

  private prototype(objectName: string, object: SceneObject, mesh: Mesh, parts: readonly Part[]): number {
    const { mask, layer, shadowCasting, instanceFlags, tableOffset } = object;
    const settings: Settings = { mask, layer, shadowCasting, instanceFlags, tableOffset };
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

  private place(key: string, name: string, object: SceneObject, node: number, prototype: number): void {
    const { graph } = this;
    graph.placements.push({ key, name, id: object.id ?? graph.placements.length, node, prototype });
    graph.triangles += this.prototypeTriangles[prototype];
  }
}
