import { BOX_SIZE, copyBox, growBox, halfArea } from './boxes.ts';
import { allocateForest, depthLimit } from './build-tree.ts';
import { Link, linkAt, NODE_ROWS, NODE_WORDS, packBoxes, unpackBoxes } from './node-format.ts';
import { PagedWords } from './paged-words.ts';
import { type BuildThreads, runJob } from './threads.ts';

/** Writes the world-space box of what a link leads to, and tells whether it is finite; an empty one is not. */
export type BoundLink = (link: number, boxes: Float32Array, at: number) => boolean;

const SPARE_LEVELS = 6;
/** An instance that has strayed stretches only the nodes above it, so a few cost little however far they go. */
const HARMLESS_STRAYS = 16;
/** How much more stray instances may add to the area of the boxes, before the tree is built again. */
const MAX_GROWTH = 1.25;
const NO_NODE = -1;

export const topDepthLimit = (items: number): number => depthLimit(items, SPARE_LEVELS);

/** What refitting needs to know of a tree as it was built. */
interface Shape {
  parents: Int32Array;
  /** By instance, the node that links to it. */
  holders: Int32Array;
  area: number;
}

const pair = new Float32Array(2 * BOX_SIZE);
const below = new Float32Array(2 * BOX_SIZE);

/** The tree over the batches and the instances. It is immutable. */
export class TopLevel {
  private constructor(
    readonly nodes: PagedWords,
    readonly root: number,
    readonly depth: number,
    private readonly firstRow: number,
    private shape?: Shape,
    private readonly addedArea = 0,
    private readonly strays: ReadonlySet<number> = new Set(),
  ) {}

  /** Builds it to lie at `firstRow` of the node buffer. */
  static async build(
    links: readonly number[],
    bound: BoundLink,
    firstRow: number,
    threads?: BuildThreads,
  ): Promise<TopLevel> {
    const { forest } = await runJob(threads, links.length, (allocate) => {
      const forest = allocateForest(allocate, links.length, [topDepthLimit(links.length)], firstRow);
      const { boxes, items, starts } = forest;
      for (const link of links) if (bound(link, boxes, starts[1] * BOX_SIZE)) items[starts[1]++] = link;
      return { forest };
    });
    const nodes = forest.nodes.subarray(0, Math.max(forest.starts[1] - 1, 0) * NODE_WORDS);
    return new TopLevel(PagedWords.of(nodes), forest.roots[0], forest.depths[0], firstRow);
  }

  /** The tree with only the nodes above the `moved` instances changed, or nothing if it should be built again. */
  refit(moved: readonly number[], instanceCount: number, bound: BoundLink): TopLevel | undefined {
    if (moved.length === 0) return this;
    this.shape ??= this.survey(instanceCount);
    const { parents, holders, area } = this.shape;
    const stale = new Set<number>();
    const strays = new Set(this.strays);
    for (const instance of moved) {
      if (holders[instance] === NO_NODE) return undefined;
      for (let node = holders[instance]; node !== NO_NODE && !stale.has(node); node = parents[node]) stale.add(node);
      if (strays.size <= HARMLESS_STRAYS) strays.add(instance);
    }

    const nodes = this.nodes.copy();
    let { addedArea } = this;
    for (const node of Int32Array.from(stale).sort().reverse()) {
      const words = nodes.writable(node * NODE_WORDS);
      addedArea -= areaOf(words, 0);
      // Both boxes are taken from below: one that was unpacked and packed again would grow each time.
      for (let side = 0; side < 2; side++) {
        const link = words[linkAt(0, side)];
        if (this.isNode(link)) {
          unpackBoxes(nodes.read(this.nodeOf(link) * NODE_WORDS), 0, below);
          copyBox(pair, side * BOX_SIZE, below, 0);
          growBox(pair, side * BOX_SIZE, below, BOX_SIZE);
        } else if (!bound(link, pair, side * BOX_SIZE)) return undefined;
      }
      packBoxes(words, 0, pair);
      addedArea += areaOf(words, 0);
    }
    if (strays.size > HARMLESS_STRAYS && area + addedArea > MAX_GROWTH * area) return undefined;
    return new TopLevel(nodes, this.root, this.depth, this.firstRow, this.shape, addedArea, strays);
  }

  private isNode(link: number): boolean {
    return link >= this.firstRow && link < Link.box;
  }

  private nodeOf(link: number): number {
    return (link - this.firstRow) / NODE_ROWS;
  }

  private survey(instanceCount: number): Shape {
    const parents = new Int32Array(this.nodes.length / NODE_WORDS).fill(NO_NODE);
    const holders = new Int32Array(instanceCount).fill(NO_NODE);
    let [node, area] = [0, 0];
    for (const page of this.nodes.pages) {
      for (let at = 0; at < page.length; at += NODE_WORDS, node++) {
        area += areaOf(page, at);
        for (let side = 0; side < 2; side++) {
          const link = page[linkAt(at, side)];
          if (this.isNode(link)) parents[this.nodeOf(link)] = node;
          else if (link >= Link.instance && link < Link.end) holders[link - Link.instance] = node;
        }
      }
    }
    return { parents, holders, area };
  }
}

function areaOf(nodes: Uint32Array, at: number): number {
  unpackBoxes(nodes, at, below);
  return halfArea(below, 0) + halfArea(below, BOX_SIZE);
}
