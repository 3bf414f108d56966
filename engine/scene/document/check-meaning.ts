import { sameItems } from '../evaluation/memo.ts';
import { primitiveCount } from '../evaluation/shapes.ts';
import { lookUp } from '../records.ts';
import { choices, count, list, quote } from '../wording.ts';
import { LIGHT_DEFAULTS } from './defaults.ts';
import { changedNames } from './entries.ts';
import { FieldError, type FieldPath } from './field-error.ts';
import { completePipeline } from './pipeline-defaults.ts';
import type { Sections } from './schema/document.ts';
import type { SceneObject, SubMeshEntry } from './schema/objects.ts';
import type { RecordEntry } from './schema/pipeline.ts';

export const MAX_RAY_TYPES = 15;
export const MAX_GENERATED_PRIMITIVES = 20_000_000;

/** Throws a FieldError for what the schema cannot say: names that lead nowhere, and fields that contradict others. */
export function checkMeaning(scene: Sections, valid?: Sections): void {
  checkName(['camera'], scene.camera, 'cameras', scene.cameras);
  for (const [name, { eye, target = [0, 0, 0], animation }] of Object.entries(scene.cameras ?? {})) {
    if (eye.every((coordinate, axis) => coordinate === target[axis])) {
      throw new FieldError(['cameras', name], 'has its eye at its target, so it looks nowhere');
    }
    checkKeyframes(['cameras', name, 'animation'], animation);
  }
  for (const [name, animation] of Object.entries(scene.paramAnimation ?? {})) {
    checkKeyframes(['paramAnimation', name], animation);
  }
  if (scene.environment && 'sky' in scene.environment && 'image' in scene.environment) {
    throw new FieldError(['environment'], 'has image and sky, and can have only one of them');
  }
  for (const [name, light] of Object.entries(scene.lights ?? {})) {
    if (light.type === 'spot' && (light.innerCone ?? 0) > (light.outerCone ?? LIGHT_DEFAULTS.outerCone)) {
      throw new FieldError(
        ['lights', name, 'innerCone'],
        `must be at most outerCone, ${light.outerCone ?? LIGHT_DEFAULTS.outerCone}`,
      );
    }
  }
  checkObjects(scene, valid);
  checkPipeline(scene);
}

/** While no name comes or goes, an edit can only have broken the objects that it changed. */
function checkObjects(scene: Sections, valid: Sections | undefined): void {
  const { objects = {}, materials = {} } = scene;
  const before = valid?.objects ?? {};
  const changed = valid && changedNames(valid.materials ?? {}, materials) && changedNames(before, objects);
  for (const name of changed ?? Object.keys(objects)) checkObject(['objects', name], objects[name], scene);
  const structureOf = ({ parent, shape, boxes, subMeshes }: SceneObject) => [parent, shape, boxes, subMeshes];
  if (changed?.every((name) => sameItems(structureOf(before[name]), structureOf(objects[name])))) return;
  checkParents(objects);
  checkGeneratedSize(objects);
}

function checkKeyframes(path: FieldPath, { keyframes = [] }: { keyframes?: { time: number }[] } = {}): void {
  const early = keyframes.findIndex(({ time }, index) => index > 0 && time <= keyframes[index - 1].time);
  if (early > 0) throw new FieldError([...path, 'keyframes', early, 'time'], 'must be later than the one before');
}

function checkName(path: FieldPath, name: string | undefined, plural: string, entries: object = {}): void {
  if (name === undefined || Object.hasOwn(entries, name)) return;
  throw new FieldError(path, `names ${quote(name)}, which is not there. ${choices(plural, Object.keys(entries))}`);
}

function checkObject(path: FieldPath, object: SceneObject, scene: Sections): void {
  const sources = (['model', 'shape', 'boxes', 'subMeshes'] as const).filter((field) => object[field]);
  if (sources.length > 1) throw new FieldError(path, `has ${list(sources, 'and')}, and can have only one of them`);
  checkName([...path, 'parent'], object.parent, 'objects', scene.objects);
  checkPart(path, object, scene);
  const forModels = object.animation?.clips
    ? ['animation', 'clips']
    : (['node', 'materials', 'materialVariant', 'nodes'] as const).filter((field) => object[field]).slice(0, 1);
  if (!object.model && forModels.length)
    throw new FieldError([...path, ...forModels], 'is only for an object with a model');
  for (const [key, { material }] of Object.entries(object.nodes ?? {})) {
    checkName([...path, 'nodes', key, 'material'], material, 'materials', scene.materials);
  }
  for (const [name, override] of Object.entries(object.materials ?? {})) {
    if (typeof override === 'string') checkName([...path, 'materials', name], override, 'materials', scene.materials);
  }
  if (object.instanceFlags?.includes('forceOpaque') && object.instanceFlags.includes('forceNonOpaque')) {
    throw new FieldError([...path, 'instanceFlags'], 'cannot hold both forceOpaque and forceNonOpaque');
  }
  checkKeyframes([...path, 'animation'], object.animation);
  const parts = Object.entries(object.subMeshes ?? {});
  for (const [name, part] of parts) {
    const partPath = [...path, 'subMeshes', name];
    if (!part.shape === !part.boxes) throw new FieldError(partPath, 'must have either a shape or boxes');
    if (!part.shape !== !parts[0][1].shape) {
      throw new FieldError(partPath, 'mixes shapes and boxes in one object. Make two objects of them');
    }
    if (part.boxes && (part.position || part.rotation || part.scale !== undefined)) {
      throw new FieldError(partPath, 'has boxes, which only their object can move, turn or scale');
    }
    checkPart(partPath, part, scene);
  }
}

function checkPart(path: FieldPath, { shape, material }: SubMeshEntry, scene: Sections): void {
  checkName([...path, 'material'], material, 'materials', scene.materials);
  if (typeof shape !== 'object' || shape.type !== 'triangles') return;
  const vertices = shape.positions.length;
  if (!shape.indices && vertices % 3) {
    throw new FieldError([...path, 'shape', 'positions'], `must come in threes, but there are ${vertices}`);
  }
  if (shape.uvs && shape.uvs.length !== vertices) {
    throw new FieldError([...path, 'shape', 'uvs'], `must hold one pair for each of the ${vertices} positions`);
  }
  const stray = shape.indices?.findIndex((triangle) => Math.max(...triangle) >= vertices) ?? -1;
  if (stray >= 0) {
    throw new FieldError([...path, 'shape', 'indices', stray], `must count positions from 0 to ${vertices - 1}`);
  }
}

function checkParents(objects: Record<string, SceneObject>): void {
  const firstVisitor = new Map<string, string>();
  for (const start of Object.keys(objects)) {
    let name: string | undefined = start;
    for (; name !== undefined && !firstVisitor.has(name); name = lookUp(objects, name)?.parent) {
      firstVisitor.set(name, start);
    }
    if (name !== undefined && firstVisitor.get(name) === start) {
      throw new FieldError(['objects', name, 'parent'], `makes ${quote(name)} its own ancestor`);
    }
  }
}

/** A few lines can ask for gigabytes, so they are counted before anything is generated. */
function checkGeneratedSize(objects: Record<string, SceneObject>): void {
  const counted = new Set<string>();
  let total = 0;
  for (const [name, { shape, boxes, subMeshes }] of Object.entries(objects)) {
    const parts = subMeshes ? Object.values(subMeshes) : [{ shape, boxes }];
    const key = typeof shape === 'string' ? shape : JSON.stringify(parts);
    if (counted.has(key)) continue;
    counted.add(key);
    for (const part of parts) total += primitiveCount(part);
    if (total > MAX_GENERATED_PRIMITIVES) {
      const limit = `the limit of ${count(MAX_GENERATED_PRIMITIVES)} generated triangles and boxes`;
      throw new FieldError(['objects', name], `takes the scene past ${limit}. Use fewer segments or cells`);
    }
  }
}

function checkPipeline(scene: Sections): void {
  const { rayTypes, hitGroups, materialShaders, hitRecords } = completePipeline(scene.pipeline);
  const checkRecord = (path: FieldPath, record: RecordEntry) =>
    checkName(['pipeline', ...path], typeof record === 'string' ? record : record.shader, 'hit groups', hitGroups);
  const passes: Record<string, true> = Object.create(null);
  for (const [name, shader] of Object.entries(materialShaders)) {
    for (const [pass, record] of Object.entries(shader.passes)) {
      checkRecord(['materialShaders', name, 'passes', pass], record);
      passes[pass] = true;
    }
  }
  for (const [index, record] of Object.entries(hitRecords)) checkRecord(['hitRecords', index], record);
  const types = Object.entries(rayTypes);
  if (types.length > MAX_RAY_TYPES) {
    throw new FieldError(['pipeline', 'rayTypes'], `must hold at most ${MAX_RAY_TYPES} ray types, not ${types.length}`);
  }
  for (const [name, pass] of types) {
    const path = ['pipeline', 'rayTypes', name];
    if (!/^[a-z]\w*$/i.test(name)) {
      throw new FieldError(path, 'becomes a WGSL constant, so its name must be a letter, then letters, digits or _');
    }
    checkName(path, pass, 'passes', passes);
  }
}
