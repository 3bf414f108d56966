import type { Instance, Matrix, Mesh } from '../scene/scene.ts';
import { type BottomLevel, buildBottomLevel, LEAF_BYTES, type Part } from './bottom-level.ts';
import { BOX_SIZE, copyBox } from './boxes.ts';
import { buildTree } from './build-tree.ts';
import { chooseMerged, isDropped, isInvertible, primitiveCount } from './merging.ts';
import { Link, packTree, ROW_WORDS } from './node-format.ts';

/** How an instance is reached. A surface is one geometry of one instance; leaves name theirs by index. */
export interface Placement {
  firstSurface: number;
  merged: boolean;
  /** The root of its mesh's own tree, if rays enter it as an instance. */
  root: number;
}

export interface TreeLayout {
  /** The node and triangle buffers, in pieces that keep their identity while they do not change. */
  nodes: readonly Uint32Array[];
  leaves: readonly Uint32Array[];
  root: number;
  /** One for each instance. */
  placements: readonly Placement[];
  surfaceCount: number;
  /** Whether the merged tree holds triangles of instances that have since moved or gone. */
  hasHiddenSurfaces: boolean;
  /** How many instances rays enter through a transform. */
  instanced: number;
  /** The most links that a traversal can have waiting. */
  stackDepth: number;
}

/** The triangles that copying instances into the merged tree may add: some 150 MB and two seconds of building. */
const COPY_BUDGET = 2_000_000;
/** Covers the rounding of a ray's transform into object space, as a share of the coordinates involved. */
const INSTANCE_PADDING = 2 ** -20;

/**
 * The two-level tree of a list of instances, and of later edits to that list. An edit never rebuilds triangles: a
 * merged instance that moves is hidden there and gets its mesh's own tree, and the top level is built again.
 */
export class SceneTrees {
  /** Variants that are traced side by side mostly have the same triangles, and need not each build their tree. */
  private static latest?: WeakRef<SceneTrees>;
  private readonly levels: BottomLevel[] = [];
  private readonly meshTrees = new Map<Mesh, BottomLevel>();
  private readonly merged = new Map<string, { instance: Instance; firstSurface: number }>();
  private readonly mergedTree: BottomLevel;
  private readonly mergedParts: readonly Part[];
  private nodeRows = 0;
  private leafRows = 0;

  /** `maxBytes` is the largest buffer that the device binds. */
  constructor(instances: readonly Instance[], maxBytes: number) {
    const unique = [...new Set(instances.map(({ mesh }) => mesh))].reduce((sum, mesh) => sum + primitiveCount(mesh), 0);
    const room = Math.max(0, maxBytes / LEAF_BYTES - unique);
    const parts: Part[] = [];
    for (const instance of chooseMerged(instances, Math.min(COPY_BUDGET, room))) {
      this.merged.set(instance.key, { instance, firstSurface: parts.length });
      for (const geometry of instance.mesh.geometries) parts.push({ geometry, transform: instance.transform });
    }
    this.mergedParts = parts;
    const twin = SceneTrees.latest?.deref();
    const isSame = ({ geometry, transform = [] }: Part, i: number): boolean =>
      geometry === parts[i].geometry && sameMatrix(transform, parts[i].transform ?? []);
    const canShare = twin?.mergedParts.length === parts.length && twin.mergedParts.every(isSame);
    this.mergedTree = this.addLevel(canShare ? twin.mergedTree : buildBottomLevel(parts, 0, 0));
    SceneTrees.latest = new WeakRef(this);
  }

  /** Whether these trees are worth updating: not once most of what they hold has left the scene. */
  suits(instances: readonly Instance[]): boolean {
    const meshes = new Set(instances.map(({ mesh }) => mesh));
    let balance = 0;
    for (const mesh of [...this.meshTrees.keys(), ...[...this.merged.values()].map(({ instance }) => instance.mesh)]) {
      balance += meshes.has(mesh) ? primitiveCount(mesh) : -primitiveCount(mesh);
    }
    return balance > 0;
  }

  layOut(instances: readonly Instance[]): TreeLayout {
    const boxes = new Float32Array((instances.length + 1) * BOX_SIZE);
    const links: number[] = [];
    if (this.mergedTree.root !== Link.end) {
      copyBox(boxes, 0, this.mergedTree.bounds, 0);
      links.push(this.mergedTree.root);
    }
    let [surfaceCount, stillMerged, instanced, deepest] = [this.mergedParts.length, 0, 0, this.mergedTree.depth];

    const placements = instances.map((instance, index): Placement => {
      const copy = this.merged.get(instance.key);
      if (copy?.instance.mesh === instance.mesh && sameMatrix(copy.instance.transform, instance.transform)) {
        stillMerged++;
        return { firstSurface: copy.firstSurface, merged: true, root: Link.end };
      }
      const placement = { firstSurface: surfaceCount, merged: false, root: Link.end as number };
      surfaceCount += instance.mesh.geometries.length;
      if (isDropped(instance) || !isInvertible(instance.transform)) return placement;
      const tree = this.meshTree(instance.mesh);
      if (!transformBox(boxes, links.length * BOX_SIZE, tree.bounds, instance.transform)) return placement;
      links.push(Link.instance + index);
      instanced++;
      // One more for the link that leads back out of the instance.
      deepest = Math.max(deepest, tree.depth + 1);
      return { ...placement, root: tree.root };
    });

    const tree = buildTree(boxes.subarray(0, links.length * BOX_SIZE));
    const top = packTree(tree, this.nodeRows, (leaf) => links[tree.order[leaf]]);
    return {
      nodes: [...this.levels.map(({ nodes }) => nodes), top.nodes],
      leaves: this.levels.map(({ leaves }) => leaves),
      root: top.root,
      placements,
      surfaceCount,
      hasHiddenSurfaces: stillMerged < this.merged.size,
      instanced,
      stackDepth: tree.depth + deepest,
    };
  }

  private meshTree(mesh: Mesh): BottomLevel {
    const tree =
      this.meshTrees.get(mesh) ??
      this.addLevel(
        buildBottomLevel(
          mesh.geometries.map((geometry) => ({ geometry })),
          this.nodeRows,
          this.leafRows,
        ),
      );
    this.meshTrees.set(mesh, tree);
    return tree;
  }

  private addLevel(level: BottomLevel): BottomLevel {
    this.levels.push(level);
    this.nodeRows += level.nodes.length / ROW_WORDS;
    this.leafRows += level.leaves.length / ROW_WORDS;
    return level;
  }
}

const sameMatrix = (a: Matrix, b: Matrix): boolean => a === b || a.every((value, i) => value === b[i]);

/** Writes the world-space box of an instance (Arvo 1990), and tells whether it is finite; an empty one is not. */
function transformBox(to: Float32Array, at: number, box: Float32Array, m: Matrix): boolean {
  for (let row = 0; row < 3; row++) {
    let [low, high, magnitude] = [m[12 + row], m[12 + row], Math.abs(m[12 + row])];
    for (let column = 0; column < 3; column++) {
      const [a, b] = [m[4 * column + row] * box[column], m[4 * column + row] * box[3 + column]];
      low += Math.min(a, b);
      high += Math.max(a, b);
      magnitude += Math.max(Math.abs(a), Math.abs(b));
    }
    to[at + row] = low - INSTANCE_PADDING * magnitude;
    to[at + 3 + row] = high + INSTANCE_PADDING * magnitude;
    if (!Number.isFinite(to[at + row] + to[at + 3 + row])) return false;
  }
  return true;
}
