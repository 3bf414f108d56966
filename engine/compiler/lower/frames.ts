import type { Pipeline } from '../../scene/scene.ts';
import * as make from '../make.ts';
import type { Statement } from '../tree.ts';
import { variablesIn, withCallees } from '../walk.ts';
import { wordCount } from '../words.ts';
import type { CallGraph } from './call-graph.ts';
import type { Lowering } from './context.ts';
import { type Liveness, type Slot, slotExpression } from './liveness.ts';
import type { Site } from './split.ts';
import { offsetBy, WordAccess } from './word-access.ts';

/** WGSL promises 8 KiB of private variables, and the rest of the kernel needs a little of that. */
const MAX_PRIVATE_WORDS = 1536;

const FRAME_ACCESS = {
  private: ['privateFrameWord', 'setPrivateFrameWord'],
  storage: ['storageFrameWord', 'setStorageFrameWord'],
  pooled: ['pooledFrameWord', 'setPooledFrameWord'],
};

export interface Frames {
  /** By site, the code that keeps its caller's live values, and the code that brings them back. */
  code: Map<Site, { save: Statement[]; restore: Statement[] }>;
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
  const { linker } = lowering;
  const stacked = graph.sites.filter((site) => graph.reenters(site));
  const sizeOf = (slots: Slot[]): number => slots.reduce((sum, slot) => sum + wordCount(slotExpression(slot).type), 0);
  const largest = (kind: Site['kind']): number =>
    Math.max(0, ...stacked.filter((site) => site.kind === kind).map((site) => sizeOf(live.get(site) as Slot[])));
  // The outermost caller is never on the stack.
  const words =
    largest('traceRay') * (pipeline.maxRecursionDepth - 1) + largest('callShader') * (pipeline.maxCallableDepth - 1);
  const privates = [...variablesIn(withCallees([...graph.stages.keys()].flatMap(({ routine }) => routine.body)))];
  const otherWords = sizeOf(
    [...privates.filter(({ global }) => global), ...lowering.payloads.values()].flatMap((each) =>
      liveness.slotsOf(each),
    ),
  );
  const inStorage = words > 0 && words + otherWords > MAX_PRIVATE_WORDS;

  linker.modules.constants.set('FRAME_WORDS', Math.max(words, 1));
  const [get, set] = FRAME_ACCESS[lowering.schedule === 'staged' ? 'pooled' : inStorage ? 'storage' : 'private'];
  const stack = new WordAccess({
    getWord: linker.runtimeRoutine(`frames::${get}`),
    setWord: linker.runtimeRoutine(`frames::${set}`),
  });
  const top = lowering.use('frames::frameTop');

  const code: Frames['code'] = new Map();
  for (const [site, slots] of live) {
    const [save, restore]: Statement[][] = [[], []];
    code.set(site, { save, restore });
    if (!stacked.includes(site)) {
      for (const slot of slots.filter(({ variable }) => variable.global)) {
        const value = slotExpression(slot);
        restore.push(make.assign(value, make.keep(save, `saved_${slot.member ?? slot.variable.name}`, value)));
      }
      continue;
    }
    restore.push(make.assign(top, make.u32(sizeOf(slots)), '-='));
    for (const [i, slot] of slots.entries()) {
      const [value, address] = [slotExpression(slot), offsetBy(top, sizeOf(slots.slice(0, i)))];
      save.push(stack.write(address, value));
      restore.push(make.assign(value, stack.read(value.type, address)));
    }
    save.push(make.assign(top, make.u32(sizeOf(slots)), '+='));
  }
  return { code, words, inStorage };
}
