import { Box3, Vector3 } from 'three';
import { GUIDE_LAYERS, type Guides } from '../../engine/render/guides.ts';
import type { Evaluation } from '../../engine/scene/evaluate.ts';
import { Memo, sameItems } from '../../engine/scene/evaluation/memo.ts';
import { toBox } from '../../engine/scene/evaluation/pose.ts';
import { originOf } from '../../engine/scene/evaluation/transform.ts';
import { objectKey, parseKey } from '../../engine/scene/keys.ts';
import type { Outline, OutlineItem } from '../../engine/scene/outline.ts';
import type { Bounds, Camera, Vec3 } from '../../engine/scene/scene.ts';
import type { Region } from '../../engine/tracer/film.ts';
import type { Tracer } from '../../engine/tracer/tracer.ts';
import { step } from '../viewport/camera-moves.ts';
import type { FrameLoop, Size } from './frame-loop.ts';

/** Something that the viewport can move. */
export interface Piece
  extends Pick<
    OutlineItem,
    'key' | 'name' | 'path' | 'transform' | 'parentMatrix' | 'worldMatrix' | 'light' | 'camera'
  > {
  /** Where its gizmo stands. The document's directional lights have no place. */
  anchor?: Vec3;
}

export interface Pieces {
  /** Less what is locked, and what moves with another of them. */
  selected: readonly Piece[];
  /** Lights and cameras. */
  handles: readonly Piece[];
}

/** A surface that the camera sees. */
export interface Hit {
  point: Vec3;
  /** The instance's, and that of the document's object which it belongs to. */
  key: string;
  objectKey: string;
  /** Which of the two a first click means: the part only if its model is all there is. */
  likelyKey: string;
  /** An index into the scene's materials. */
  material: number;
}

interface Options {
  tracer: Tracer;
  guides: Guides;
  loop: FrameLoop;
  shown(): { evaluation: Evaluation } | undefined;
}

/** More icons would bury the picture. Selected ones always show. */
const MAX_HANDLES = 200;
const MAX_LOCKED_SURFACES = 64;
/** How far past a surface a ray starts again, as a share of the coordinates, which are single precision. */
const CLEARANCE = 2e-5;
/** An origin farther outside its bounds than this share of their size is a leftover of the export. */
const STRAY_ORIGIN = 0.25;

function anchorOf({ worldMatrix, bounds, light, path }: OutlineItem): Vec3 | undefined {
  if (path[0] === 'lights' && light?.type === 'directional') return undefined;
  const [origin, box] = [originOf(worldMatrix), bounds && toBox(bounds)];
  const isStray = box && box.distanceToPoint(origin) > STRAY_ORIGIN * box.min.distanceTo(box.max);
  return (isStray ? box.getCenter(origin) : origin).toArray();
}

function pieceOf(item: OutlineItem): Piece {
  const { key, name, path, transform, parentMatrix, worldMatrix, light, camera } = item;
  return { key, name, path, transform, parentMatrix, worldMatrix, light, camera, anchor: anchorOf(item) };
}

function isUnder(outline: Outline, key: string, ancestors: ReadonlySet<string>): boolean {
  for (let parent = outline.row(key)?.parent; parent !== undefined; parent = outline.row(parent)?.parent) {
    if (ancestors.has(parent)) return true;
  }
  return false;
}

/** Answers the viewport's questions: what lies under the pointer, and where the selection and the lights stand. */
export class SceneQueries {
  readonly #options: Options;
  readonly #marks = new Memo<Uint32Array | undefined>((a, b) => sameItems(a ?? [], b ?? []));

  constructor(options: Options) {
    this.#options = options;
  }

  pieces(selection: readonly string[]): Promise<Pieces> {
    return this.#ask({ selected: [], handles: [] }, async ({ outline, scene }) => {
      const instances = selection.flatMap((key) => outline.instancesOf(key)).map((index) => scene.instances[index]);
      // Only a head start for a drag, which builds what this did not.
      this.#options.tracer.expectMove(instances).catch(() => {});
      const keys = new Set(selection);
      const itemsOf = (list: readonly string[]): OutlineItem[] =>
        list.flatMap((key) => outline.item(key) ?? []).filter(({ isLocked, isHidden }) => !isLocked && !isHidden);
      const moving = new Set(selection.filter((key) => outline.row(key)?.isLocked === false));
      const selected = itemsOf(selection.filter((key) => !isUnder(outline, key, moving)));
      const marked = outline.rows().filter(({ kind }) => kind === 'light' || kind === 'camera');
      const handles = itemsOf(marked.filter(({ key }, i) => i < MAX_HANDLES || keys.has(key)).map(({ key }) => key));
      return { selected: selected.filter(({ isMovable }) => isMovable).map(pieceOf), handles: handles.map(pieceOf) };
    });
  }

  /** A light or a camera counts as a box of `pointSize`. */
  bounds(selection: readonly string[], pointSize: number): Promise<Bounds | undefined> {
    return this.#ask(undefined, async ({ outline }) => {
      const all = new Box3();
      for (const item of selection.flatMap((key) => outline.item(key) ?? [])) {
        const anchor = anchorOf(item);
        if (item.bounds) all.union(toBox(item.bounds));
        else if (anchor) all.union(new Box3().setFromPoints([new Vector3(...anchor)]).expandByScalar(pointSize / 2));
      }
      return all.isEmpty() ? undefined : { min: all.min.toArray(), max: all.max.toArray() };
    });
  }

  /** The first surface along a ray of unit length that the camera would see. */
  pick(origin: Vec3, direction: Vec3, skipsLocked: boolean): Promise<Hit | undefined> {
    return this.#ask(undefined, async ({ outline }) => {
      let point = origin;
      for (let passed = 0; passed <= MAX_LOCKED_SURFACES; passed++) {
        // So narrow a view reads the finest level of a cut-out.
        const camera: Camera = { eye: point, target: step(point, direction, 1), up: [0, 1, 0], fov: 1e-3 };
        const [, id, geometry, distance] = await this.#places(camera, { width: 1, height: 1 });
        const instance = this.#instanceOf(id);
        if (!instance) return undefined;
        point = step(point, direction, distance);
        const { key, subMeshes } = instance;
        if (!skipsLocked || !outline.row(key)?.isLocked) {
          const keys = {
            key,
            objectKey: objectKey(parseKey(key).name),
            likelyKey: this.#likelyKeys(outline, [key])[0],
          };
          return { point, ...keys, material: subMeshes[geometry].material };
        }
        point = step(point, direction, CLEARANCE * (distance + Math.hypot(...point)));
      }
      return undefined;
    });
  }

  /** What shows in a region of a camera's picture, and is not locked. */
  pickRegion(camera: Camera, size: Size, region: Region): Promise<string[]> {
    return this.#ask([], async ({ outline }) => {
      const ids = new Set((await this.#places(camera, size, region)).filter((_, i) => i % 4 === 1));
      const keys = [...ids].flatMap((id) => this.#instanceOf(id)?.key ?? []);
      return this.#likelyKeys(
        outline,
        keys.filter((key) => outline.row(key)?.isLocked === false),
      );
    });
  }

  /** As `shaders/runtime/overlay.wgsl` takes them. Undefined if the selection holds no instance. */
  marksOf(selection: readonly string[]): Uint32Array | undefined {
    const evaluation = this.#options.shown()?.evaluation;
    if (!evaluation || selection.length === 0) return undefined;
    const { outline, scene } = evaluation;
    return this.#marks.get([selection, scene.instances], () => {
      const groups = selection.map((key) => outline.instancesOf(key));
      if (groups.every(({ length }) => length === 0)) return undefined;
      const marks = new Uint32Array(scene.instances.length + 1);
      for (const [place, group] of groups.entries()) for (const instance of group) marks[instance + 1] = place + 1;
      return marks;
    });
  }

  #likelyKeys(outline: Outline, keys: readonly string[]): string[] {
    const total = this.#options.tracer.loaded?.prepared.scene.instances.length ?? 0;
    const objects = [...new Set(keys.map((key) => objectKey(parseKey(key).name)))];
    const isWholeScene = (object: string): boolean =>
      outline.row(object)?.kind === 'model' && outline.instancesOf(object).length === total;
    return objects.length === 1 && total > 1 && isWholeScene(objects[0]) ? [...keys] : objects;
  }

  #instanceOf(id: number) {
    return this.#options.tracer.loaded?.prepared.scene.instances[id - 1];
  }

  async #places(camera: Camera, size: Size, region?: Region): Promise<Float32Array> {
    const film = await this.#options.guides.trace({ ...size, camera, region });
    return film.readSums(GUIDE_LAYERS.place).finally(() => film.buffer.destroy());
  }

  /** Between two batches, once every edit so far has been followed. */
  async #ask<T>(absent: T, answer: (evaluation: Evaluation) => Promise<T>): Promise<T> {
    const { loop, shown, tracer } = this.#options;
    await loop.caughtUp();
    return loop.exclusive(async () => {
      const evaluation = shown()?.evaluation;
      return evaluation && tracer.loaded ? answer(evaluation) : absent;
    });
  }
}
