import { useCallback } from 'react';
import { create } from 'zustand';
import { engine } from '../app/engine.ts';
import { type State, useStore } from '../app/store.ts';
import { useAnswer } from '../controls/use-answer.ts';
import type { Authoring } from '../worker/authoring.ts';

type Queries = {
  [Name in keyof Authoring]: (...args: Parameters<Authoring[Name]>) => Promise<Awaited<ReturnType<Authoring[Name]>>>;
};

/** Asks the worker about the evaluated scene. */
export const query = new Proxy({} as Queries, {
  get:
    (_target, name: keyof Authoring) =>
    async (...args: unknown[]) =>
      ((await engine).authoring as unknown as Record<string, (...args: unknown[]) => unknown>)[name](...args),
});

/** Counts the evaluations that may differ in more than the working view, and of those the ones that follow an edit. */
export const useEvaluations = create(() => ({ all: 0, edited: 0 }));

let awaited: 'edited' | 'timed' | undefined;

/** How long an edit may go without an evaluation before the worker is asked to look ahead of its picture. */
const OVERDUE_MS = 150;
let overdue: ReturnType<typeof setTimeout> | undefined;

const count = (isEdited: boolean): void =>
  useEvaluations.setState(({ all, edited }) => ({ all: all + 1, edited: edited + Number(isEdited) }));

async function lookAhead(): Promise<void> {
  if (awaited && (await query.lookAhead().catch(() => false))) count(true);
}

function countEvaluations(state: State, before: State): void {
  if (state.project !== before.project || state.view.variant !== before.view.variant) {
    awaited = 'edited';
    clearTimeout(overdue);
    overdue = setTimeout(lookAhead, OVERDUE_MS);
  } else if (state.view.time !== before.view.time) awaited ??= 'timed';
  const isRestructured = state.objects !== before.objects;
  if (isRestructured || (awaited && state.scene !== before.scene)) count(isRestructured || awaited === 'edited');
  if (state.followedRevision !== before.followedRevision && state.followedRevision === state.revision) {
    awaited = undefined;
  }
}

useStore.subscribe(countEvaluations);

/** The worker's latest word on one key. */
export function useItem(key: string | undefined) {
  const evaluation = useEvaluations(({ all }) => all);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each evaluation may change the answer
  const item = useAnswer(useCallback(async () => (key === undefined ? undefined : query.item(key)), [key, evaluation]));
  return item?.key === key ? item : undefined;
}

let lastTurn: Promise<unknown> = Promise.resolve();

/** Edits with what the worker says of the scene as it is now. Edits that wait for it keep their order. */
export function withAnswer<T>(ask: () => Promise<T>, edit: (answer: T) => void): Promise<void> {
  const serial = useStore.getState().file?.serial;
  const turn = lastTurn.then(async () => {
    while (useStore.getState().file?.serial === serial) {
      const { project, view } = useStore.getState();
      const answer = await ask();
      const now = useStore.getState();
      if (now.project === project && now.view.variant === view.variant) return edit(answer);
    }
  });
  lastTurn = turn.catch(() => {});
  return turn;
}
