import { patchesBetween } from '../../engine/scene/document/edit.ts';
import { type State, useStore } from '../app/store.ts';
import type { Update } from '../worker/report.ts';

let send: (update: Update) => void = () => {};
let sent: State;
let holds = 0;

export const isFollowing = (): boolean => holds === 0;

function sendChanges(isDue = false): void {
  const state = useStore.getState();
  const { file, project, view } = state;
  if (!file || !isFollowing()) return;
  // Where the graph's nodes lie, and the picked pixel, are nothing to the tracer, and an update would restart the picture.
  const patches = patchesBetween(sent.project, project).filter(
    ({ path }) => path[0] !== 'document' || (path[1] !== 'graph' && path[1] !== 'pick'),
  );
  const isNews = isDue || patches.length > 0 || view !== sent.view || file !== sent.file;
  const revision = state.revision + 1;
  sent = state;
  if (!isNews) return;
  send({ ...file, revision, patches, view });
  useStore.setState({ revision });
}

/** Sends the worker each change of the project or the view. All that one event changes travels together. */
export function keepFollowing(sendUpdate: typeof send): void {
  send = sendUpdate;
  sent = useStore.getState();
  useStore.subscribe((state) => {
    if (state.file?.serial !== sent.file?.serial) sent = state;
    else if (state.project !== sent.project || state.view !== sent.view || state.file !== sent.file) {
      queueMicrotask(sendChanges);
    }
  });
}

/** For a job that gives the worker the whole of a state. What changes meanwhile is sent afterwards. */
export async function withoutFollowing(job: (state: State) => Promise<void>): Promise<void> {
  holds++;
  sent = useStore.getState();
  try {
    await job(sent);
  } finally {
    holds--;
    sendChanges(true);
  }
}
