import { Vector3 } from 'three';
import type { FieldPath } from './document/field-error.ts';
import type { Sections } from './document/schema/document.ts';
import { keyedTransform } from './evaluation/animation.ts';
import { documentCamera, modelCamera } from './evaluation/camera.ts';
import { documentLight, modelLight } from './evaluation/lights.ts';
import type { Surface } from './evaluation/materials.ts';
import type { Memo } from './evaluation/memo.ts';
import { nodeName, overrideKeysOf } from './evaluation/model-nodes.ts';
import { NodeState } from './evaluation/node-state.ts';
import type { Pose } from './evaluation/pose.ts';
import { type FullTransform, frameOf, IDENTITY, localTransform, toVec3, transformOf } from './evaluation/transform.ts';
import { cameraKey, lightKey, nodeKey, objectKey, parseKey } from './keys.ts';
import { type ItemMaterial, materialsOf } from './outline/item-materials.ts';
import { childrenOf, linksOf, nodesUnder, ROOT } from './outline/links.ts';
import { lookUp } from './records.ts';
import { type Bounds, type Camera, type Light, type Matrix, RayKind, type Scene } from './scene.ts';

export type { ItemMaterial };

export interface OutlineRow {
  key: string;
  name: string;
  kind: 'group' | 'model' | 'mesh' | 'boxes' | 'light' | 'camera';
  /** Its key. */
  parent?: string;
  depth: number;
  childCount: number;
  /** Its own flags. */
  hidden: boolean;
  locked: boolean;
  /** By its own flag or an ancestor's. */
  isHidden: boolean;
  isLocked: boolean;
  /** An index into `Scene.instances`. */
  instance?: number;
}

/** All that is needed to show and edit one thing, as plain data. */
export interface OutlineItem extends OutlineRow {
  /** Its entry in the document. That of a model's node is an override, which need not exist yet. */
  path: FieldPath;
  /** In its parent's space, at this time but without any spin. Lights and cameras face their own -Z. */
  transform: FullTransform;
  parentMatrix: Matrix;
  worldMatrix: Matrix;
  /** Of all the instances at and under it. */
  bounds?: Bounds;
  /** False for a skinned mesh, which its joints place. */
  isMovable: boolean;
  isAnimated: boolean;
  /** Which rays meet it, by its own setting and its ancestors'. */
  visibility: Record<keyof typeof RayKind, boolean>;
  /** Why no ray meets it, or a part of it. */
  dropped?: string;
  light?: Light;
  camera?: Camera;
  model?: { materialVariants: readonly string[]; clips: readonly string[] };
  /** Its own, or for an object with a model all those of the model's nodes. */
  materials: ItemMaterial[];
}

interface Evaluated {
  sections: Sections;
  pose: Pose;
  scene: Scene;
  surfaces: readonly Surface[];
}

const visibilityOf = (state: number): OutlineItem['visibility'] => ({
  camera: !(state & RayKind.camera),
  shadow: !(state & RayKind.shadow),
  reflection: !(state & RayKind.reflection),
});

/** Leads from a key, as `keys.ts` spells them, to the document and to the instances. It does no work until asked. */
export class Outline {
  readonly #evaluated: Evaluated;
  readonly #rows: Memo<readonly OutlineRow[]>;

  constructor(evaluated: Evaluated, rows: Memo<readonly OutlineRow[]>) {
    this.#evaluated = evaluated;
    this.#rows = rows;
  }

  /** Cameras, lights, then objects depth first. It stays the same list while things only move or are tuned. */
  rows(): readonly OutlineRow[] {
    const { graph } = this.#evaluated.pose;
    const loose = this.#looseKeys().map((key) => this.#looseRow(key) as OutlineRow);
    const flags = graph.nodes.flatMap(({ state }, node) => (state & ~NodeState.hiddenFrom ? [node, state] : []));
    return this.#rows.get([graph.placements, JSON.stringify([loose, flags])], () => [
      ...loose,
      ...nodesUnder(graph, ROOT).map((node) => this.#nodeRow(node)),
    ]);
  }

  /** The keys directly under one, or without one those at the top. */
  children(key?: string): string[] {
    const node = key === undefined ? ROOT : this.#nodeOf(key);
    if (node === undefined) return [];
    const keys = childrenOf(this.#evaluated.pose.graph, node).map((child) => this.#keyOf(child));
    return node === ROOT ? [...this.#looseKeys(), ...keys] : keys;
  }

  row(key: string): OutlineRow | undefined {
    const node = this.#nodeOf(key);
    return node === undefined ? this.#looseRow(key) : this.#nodeRow(node);
  }

  item(key: string): OutlineItem | undefined {
    const node = this.#nodeOf(key);
    return node === undefined ? this.#looseItem(key) : this.#nodeItem(node);
  }

  /** The indices of the instances at and under a key. */
  instancesOf(key: string): number[] {
    const { graph } = this.#evaluated.pose;
    const node = this.#nodeOf(key);
    if (node === undefined) return [];
    const { placements } = linksOf(graph);
    return nodesUnder(graph, node)
      .map((each) => placements[each])
      .filter((index) => index >= 0);
  }

  #nodeOf(key: string): number | undefined {
    const { graph } = this.#evaluated.pose;
    const { section, name, node } = parseKey(key);
    if (section !== 'objects') return undefined;
    if (node === undefined) return graph.objectNodes.get(name);
    const placed = graph.models.get(name);
    return placed?.model.nodes[node] && placed.first + node;
  }

  /** Which of its model's nodes a node is. Undefined for an object. */
  #sourceOf(node: number) {
    const { nodes, models } = this.#evaluated.pose.graph;
    const placed = models.get(nodes[node].object);
    return placed && node >= placed.first ? { model: placed.model, index: node - placed.first } : undefined;
  }

  #keyOf(node: number): string {
    const { object } = this.#evaluated.pose.graph.nodes[node];
    const source = this.#sourceOf(node);
    return source ? nodeKey(object, source.index) : objectKey(object);
  }

  #nodeRow(node: number): OutlineRow {
    const { graph, states } = this.#evaluated.pose;
    const { placements, depths, childCounts } = linksOf(graph);
    const { object, parent, state } = graph.nodes[node];
    const source = this.#sourceOf(node);
    const instance = placements[node] < 0 ? undefined : placements[node];
    const imported = source?.model.nodes[source.index];
    let kind: OutlineRow['kind'] = 'group';
    if (instance !== undefined) {
      const { mesh } = graph.prototypes[graph.placements[instance].prototype];
      kind = mesh.geometries[0].kind === 'boxes' ? 'boxes' : 'mesh';
    } else if (imported?.light) kind = 'light';
    else if (imported?.camera) kind = 'camera';
    else if (!source && graph.objects[object].model) kind = 'model';
    return {
      key: this.#keyOf(node),
      name: source ? nodeName(source.model, source.index) : object,
      kind,
      parent: parent < 0 ? undefined : this.#keyOf(parent),
      depth: depths[node],
      childCount: childCounts[node],
      hidden: (state & NodeState.hidden) !== 0,
      locked: (state & NodeState.locked) !== 0,
      isHidden: (states[node] & NodeState.hidden) !== 0,
      isLocked: (states[node] & NodeState.locked) !== 0,
      instance,
    };
  }

  #nodeItem(node: number): OutlineItem {
    const { pose, scene, surfaces } = this.#evaluated;
    const { graph } = pose;
    const row = this.#nodeRow(node);
    const { object, parent, moves } = graph.nodes[node];
    const source = this.#sourceOf(node);
    const path = ['objects', object, ...(source ? ['nodes', overrideKeysOf(source.model).keys[source.index]] : [])];
    const instances = this.instancesOf(row.key);
    const all = pose.boxAround(instances);
    const model = source ? undefined : graph.models.get(object)?.model;
    const own = row.instance === undefined ? [] : [row.instance];
    const inModel = instances.filter((index) => graph.nodes[graph.placements[index].node].object === object);
    const light = graph.lights.find((each) => each.node === node);
    const lens = source?.model.nodes[source.index].camera;
    return {
      ...row,
      path,
      transform: this.#transformOf(node),
      parentMatrix: parent < 0 ? IDENTITY : pose.matrices[parent],
      worldMatrix: pose.matrices[node],
      bounds: all.isEmpty() ? undefined : { min: all.min.toArray(), max: all.max.toArray() },
      isMovable: !own.some((index) => graph.placements[index].rig?.skin),
      isAnimated: moves,
      visibility: visibilityOf(pose.states[node]),
      dropped: own.flatMap((index) => scene.instances[index].subMeshes).find(({ dropped }) => dropped)?.dropped,
      light: light && modelLight(light, pose),
      camera: lens && modelCamera({ node, lens }, pose),
      model: model && {
        materialVariants: model.materialVariants ?? [],
        clips: model.animations.map(({ name }) => name),
      },
      materials: materialsOf(graph, model ? inModel : own, surfaces),
    };
  }

  #transformOf(node: number): FullTransform {
    const { graph, time } = this.#evaluated.pose;
    const { object, rest, motion } = graph.nodes[node];
    const source = this.#sourceOf(node);
    if (source) {
      const override = lookUp(graph.objects[object].nodes, overrideKeysOf(source.model).keys[source.index]);
      return transformOf(motion?.at(time, rest) ?? rest, override?.rotation);
    }
    const { position = [0, 0, 0], rotation = [0, 0, 0], scale = 1 } = keyedTransform(graph.objects[object])(time);
    return { position, rotation, scale: [...toVec3(scale)] };
  }

  /** The document's cameras and lights, which have no parent and no children. */
  #looseKeys(): string[] {
    const { cameras = {}, lights = {} } = this.#evaluated.sections;
    return [...Object.keys(cameras).map(cameraKey), ...Object.keys(lights).map(lightKey)];
  }

  #looseRow(key: string): OutlineRow | undefined {
    const { section, name } = parseKey(key);
    const { sections } = this.#evaluated;
    if (section === 'objects' || !Object.hasOwn(sections[section] ?? {}, name)) return undefined;
    const { hidden = false, locked = false } = (section === 'lights' && lookUp(sections.lights, name)) || {};
    const kind = section === 'lights' ? 'light' : 'camera';
    return { key, name, kind, depth: 0, childCount: 0, hidden, locked, isHidden: hidden, isLocked: locked };
  }

  #looseItem(key: string): OutlineItem | undefined {
    const row = this.#looseRow(key);
    if (!row) return undefined;
    const { sections, scene } = this.#evaluated;
    const { section, name } = parseKey(key);
    const item = (worldMatrix: Matrix, isAnimated: boolean): OutlineItem => ({
      ...row,
      path: [section, name],
      transform: localTransform(IDENTITY, worldMatrix),
      parentMatrix: IDENTITY,
      worldMatrix,
      isMovable: true,
      isAnimated,
      visibility: visibilityOf(0),
      materials: [],
    });
    const [lightEntry, cameraEntry] = [lookUp(sections.lights, name), lookUp(sections.cameras, name)];
    if (lightEntry && section === 'lights') {
      const light = documentLight(name, lightEntry);
      const up = lightEntry.type === 'rectangle' ? lightEntry.up : undefined;
      return { ...item(frameOf(light.position, light.direction, up), false), light };
    }
    if (!cameraEntry) return undefined;
    const camera = documentCamera(cameraEntry, scene.time);
    const sight = new Vector3(...camera.target).sub(new Vector3(...camera.eye)).toArray();
    return { ...item(frameOf(camera.eye, sight, camera.up), cameraEntry.animation !== undefined), camera };
  }
}
