import type { Type } from 'wesl/core';
import type { Pipeline } from '../../scene/scene.ts';
import * as make from '../make.ts';
import { join, mapLeaves, split } from '../struct-values.ts';
import type { Expression, Statement } from '../tree.ts';
import { variablesIn, withCallees } from '../walk.ts';
import { wordCount } from '../words.ts';
import type { CallGraph } from './call-graph.ts';
import { ByType, type Lowering } from './context.ts';
import { type Liveness, type Slot, slotExpression } from './liveness.ts';
import type { Site } from './split.ts';
import { offsetBy, WordAccess } from './word-access.ts';

/** WGSL promises 8 KiB of private variables, and the rest of the kernel needs a little of that. */
const MAX_PRIVATE_WORDS = 1536;

type Saving = { save: Statement[]; restore: Statement[] };

export interface Frames {
  /** By site, the code that keeps its caller's live values, and the code that brings them back. */
  code: Map<Site, Saving>;
  /** The stack's size for one thread. */
  words: number;
  inStorage: boolean;
}

/**
 * Decides what each site must save. A stage's locals simply stay where they are, unless it can run again meanwhile.
 * Privates are shared by all stages, so those that are live always need a copy.
 */
export function planFrames(
  graph: CallGraph,
  live: Map<Site, Slot[]>,
  pipeline: Pipeline,
  lowering: Lowering,
  liveness: Liveness,
): Frames {
  const stacked = graph.sites.filter((site) => graph.reenters(site));
  const valuesAt = (site: Site): Expression[] => (live.get(site) as Slot[]).map(slotExpression);
  // The outermost caller is never on the stack.
  const stackSize = (frameSize: (site: Site) => number): number => {
    const largest = (kind: Site['kind']): number =>
      Math.max(0, ...stacked.filter((site) => site.kind === kind).map(frameSize));
    return (
      largest('traceRay') * (pipeline.maxRecursionDepth - 1) + largest('callShader') * (pipeline.maxCallableDepth - 1)
    );
  };
  const words = stackSize((site) => sizeOf(valuesAt(site)));
  const columns = new Columns(
    Math.max(
      stackSize(() => 1),
      1,
    ),
    lowering.use('frames::frameTop'),
  );
  const inColumns = stacked.map((site) => columns.stack(valuesAt(site)));
  const privates = [...variablesIn(withCallees([...graph.stages.keys()].flatMap(({ routine }) => routine.body)))];
  const others = [...privates.filter(({ global }) => global), ...lowering.payloads.values()];
  const otherWords = sizeOf(others.flatMap((each) => liveness.slotsOf(each)).map(slotExpression));
  const inStorage = words > 0 && columns.words + otherWords > MAX_PRIVATE_WORDS;

  lowering.linker.modules.constants.set('FRAME_WORDS', Math.max(words, 1));
  const store = lowering.schedule === 'staged' ? 'Pooled' : inStorage ? 'Storage' : undefined;
  const stackInWords = store && makeWordStack(store, lowering);
  const code: Frames['code'] = new Map();
  for (const [site, slots] of live) {
    const at = stacked.indexOf(site);
    code.set(site, at < 0 ? copyPrivates(slots) : (stackInWords?.(valuesAt(site)) ?? inColumns[at]));
  }
  return { code, words, inStorage };
}

const sizeOf = (values: Expression[]): number => values.reduce((sum, { type }) => sum + wordCount(type), 0);

function copyPrivates(slots: Slot[]): Saving {
  const [save, restore]: Statement[][] = [[], []];
  for (const slot of slots.filter(({ variable }) => variable.global)) {
    const value = slotExpression(slot);
    restore.push(make.assign(value, make.keep(save, `saved_${slot.member ?? slot.variable.name}`, value)));
  }
  return { save, restore };
}

function framed(top: Expression, size: number, writes: Statement[], reads: Statement[]): Saving {
  return {
    save: [...writes, make.assign(top, make.u32(size), '+=')],
    restore: [make.assign(top, make.u32(size), '-='), ...reads],
  };
}

/** A stack in a buffer, whose top counts words. */
function makeWordStack(store: string, lowering: Lowering): (values: Expression[]) => Saving {
  const { linker } = lowering;
  const top = lowering.use('frames::frameTop');
  const stack = new WordAccess({
    getWord: linker.runtimeRoutine(`frames::${store.toLowerCase()}FrameWord`),
    setWord: linker.runtimeRoutine(`frames::set${store}FrameWord`),
  });
  return (values) => {
    const addresses = values.map((_, i) => offsetBy(top, sizeOf(values.slice(0, i))));
    const writes = values.map((value, i) => stack.write(addresses[i], value));
    const reads = values.map((value, i) => make.assign(value, stack.read(value.type, addresses[i])));
    return framed(top, sizeOf(values), writes, reads);
  };
}

/**
 * A stack in private memory, whose top counts frames. Each member of a frame has an array to itself, so that one which
 * is never read is dropped like any other variable. Sites share the arrays.
 */
class Columns {
  words = 0;
  private readonly byType = new ByType<Expression[]>(() => []);

  constructor(
    private readonly depth: number,
    private readonly top: Expression,
  ) {}

  stack(values: Expression[]): Saving {
    const untaken = new ByType((type) => [...this.byType.get(type)]);
    const cellFor = ({ type }: Expression): Expression => untaken.get(type).shift() ?? this.addColumn(type);
    const writes: Statement[] = [];
    const reads = values.map((value) => {
      const cells = mapLeaves(split(value), (leaf) => {
        const cell = cellFor(leaf);
        writes.push(make.assign(cell, leaf));
        return cell;
      });
      return make.assign(value, join(cells, value.type));
    });
    return framed(this.top, 1, writes, reads);
  }

  private addColumn(type: Type): Expression {
    const column = make.privateVariable('saved', { kind: 'array', elem: type, count: this.depth }, false);
    const cell = make.index(make.use(column), this.top);
    this.byType.get(type).push(cell);
    this.words += wordCount(column.type);
    return cell;
  }
}
