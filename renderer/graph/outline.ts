import { useEffect } from 'react';
import { create } from 'zustand';
import type { Outline } from '../../engine/compiler/outline/outline.ts';
import { readOutline } from '../../engine/compiler/outline/read-outline.ts';
import { InputError } from '../../engine/errors.ts';
import { stagesOf } from '../../engine/scene/evaluate.ts';
import { sameItems, sameJson } from '../../engine/scene/evaluation/memo.ts';
import { toRecord } from '../../engine/scene/evaluation/table.ts';
import type { ShaderTable } from '../../engine/scene/scene.ts';
import { useStore } from '../app/store.ts';
import { currentVersion } from '../project/history.ts';
import { type ResolvedDocument, resolvedDocument } from '../project/index.ts';
import type { Usage } from '../worker/usage.ts';

const TYPING_PAUSE_MS = 250;

/** An outline, with what it was made from. */
export interface Snapshot {
  outline: Outline;
  document: ResolvedDocument;
  table: ShaderTable;
  usage: Usage;
}

interface OutlineState {
  /** The last that the source allowed. */
  snapshot?: Snapshot;
  isStale: boolean;
}

const useOutlineStore = create<OutlineState>(() => ({ isStale: false }));
let last: { serial?: number; inputs: unknown[] } = { inputs: [] };

/** Of the project as it is now, which in a transaction includes what was done so far. Throws a ShaderError. */
export function takeSnapshot(): Snapshot | undefined {
  const { usage, table: laidOut } = useStore.getState();
  const sources = currentVersion()?.project.sources;
  if (!usage || !laidOut || !sources) return undefined;
  const document = resolvedDocument();
  const { miss, callable } = document.pipeline;
  const table = { hit: laidOut.hit, miss: miss.map(toRecord), callable: callable.map(toRecord) };
  const outline = readOutline({ pipeline: stagesOf(document.pipeline, { sources }), table, ...usage });
  return { outline, document, table, usage };
}

export function refreshOutline(): OutlineState {
  const { file, project, usage, table } = useStore.getState();
  const { pipeline, materials, objects } = resolvedDocument();
  const inputs = [project?.sources, pipeline, materials, objects, usage, table];
  if (sameItems(inputs, last.inputs)) return useOutlineStore.getState();
  const previous = file?.serial === last.serial ? useOutlineStore.getState().snapshot : undefined;
  last = { serial: file?.serial, inputs };
  try {
    useOutlineStore.setState({ snapshot: takeSnapshot(), isStale: false });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    useOutlineStore.setState({ snapshot: previous, isStale: true });
  }
  return useOutlineStore.getState();
}

/** The worker lays out the hit records, so just after an edit they may name hit groups that are gone. */
export function refreshOutlineOnceSettled(): void {
  const { pipeline, viewErrors } = useStore.getState();
  if (viewErrors.length > 0 || sameJson(pipeline?.hitGroups, resolvedDocument().pipeline.hitGroups)) refreshOutline();
}

/** Keeps the outline fresh while a panel shows it, but never in the middle of typing. */
export function useOutline(): OutlineState {
  useEffect(() => {
    let pause: ReturnType<typeof setTimeout> | undefined;
    refreshOutline();
    const unsubscribe = useStore.subscribe(({ project }, before) => {
      if (project?.sources !== before.project?.sources && project?.document === before.project?.document) {
        clearTimeout(pause);
        pause = setTimeout(() => {
          pause = undefined;
          refreshOutline();
        }, TYPING_PAUSE_MS);
      } else if (pause === undefined) refreshOutlineOnceSettled();
    });
    return () => {
      unsubscribe();
      clearTimeout(pause);
    };
  }, []);
  return useOutlineStore();
}
