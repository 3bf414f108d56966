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
    // Where the graph's nodes lie, and the picked pixel, are nothing to the tracer, and an update would restart the picture.
    const patches = patchesBetween(sent.project, project).filter(
      ({ path }) => path[0] !== 'document' || (path[1] !== 'graph' && path[1] !== 'pick'),
    );
    const isNews = patches.length > 0 || view !== sent.view || file !== sent.file;
    const revision = state.revision + 1;
    sent = state;
    if (!isNews) return;
    send({ ...file, revision, patches, view });
    useStore.setState({ revision });
  }

  useStore.subscribe((state) => {
    if (state.file?.serial === sent.file?.serial) queueMicrotask(sendChanges);
    else sent = state;
  });
}
