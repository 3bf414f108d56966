import { patchesBetween } from '../../engine/scene/document/edit.ts';
import { type State, useStore } from '../app/store.ts';
import type { Update } from '../worker/report.ts';

/** Sends the worker each change of the project or the view. All that one event changes travels together. */
export function keepFollowing(send: (update: Update) => void): void {
  let sent: State = useStore.getState();

  function sendChanges(): void {
    const state = useStore.getState();
    const { file, project, view } = state;
    if (!file || (project === sent.project && view === sent.view && file === sent.file)) return;
    const patches = patchesBetween(sent.project, project);
    const revision = state.revision + 1;
    sent = state;
    send({ ...file, revision, patches, view });
    useStore.setState({ revision });
  }

  useStore.subscribe((state) => {
    if (state.file?.serial === sent.file?.serial) queueMicrotask(sendChanges);
    else sent = state;
  });
}
