import type { EditorState } from '@codemirror/state';
import { wrap } from 'comlink';
import type * as Service from '../../../engine/compiler/language/service.ts';
import { showError, useStore } from '../../app/store.ts';
import { currentWorkspace, reportCheck } from '../../problems/problem-list.ts';
import { activeFile } from '../tabs.ts';

/** Long enough that a word is not underlined while it is being typed. */
const CHECK_DELAY_MS = 250;

/** On a thread of its own, so that neither typing nor its answers wait for the tracer. */
export const service = wrap<typeof Service>(new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));

/** With the editor's own text, whose offsets count each line end as one character. */
export function cursorAt(state: EditorState, offset: number): Service.Cursor {
  const workspace = currentWorkspace();
  const file = activeFile() ?? '';
  return { workspace: { ...workspace, sources: { ...workspace.sources, [file]: state.doc.toString() } }, file, offset };
}

let scheduled: Service.Workspace | undefined;
let timer: ReturnType<typeof setTimeout>;

function scheduleCheck(): void {
  const workspace = currentWorkspace();
  if (workspace === scheduled) return;
  scheduled = workspace;
  clearTimeout(timer);
  timer = setTimeout(async () => {
    const errors = await service.check(workspace).catch(showError);
    reportCheck(workspace, errors ?? []);
  }, CHECK_DELAY_MS);
}

useStore.subscribe(scheduleCheck);
scheduleCheck();
