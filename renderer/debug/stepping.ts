import { type CapturedEvent, enclosing, isRayEvent, isStageEvent } from '../../engine/inspect/capture.ts';
import { useStore } from '../app/store.ts';
import { stageId } from '../graph/model.ts';
import { refreshOutline } from '../graph/outline.ts';
import { currentTimeline, setCollapsed } from './state.ts';
import { isPassing, type Step, type Stride, stepFrom } from './timeline.ts';

export interface Move {
  label: string;
  stride: Stride;
  isBackwards: boolean;
  shortcut: string;
}

export const MOVES: readonly Move[] = [
  { label: 'Step back out', stride: 'out', isBackwards: true, shortcut: 'Shift+U' },
  { label: 'Step back over', stride: 'over', isBackwards: true, shortcut: 'Shift+O' },
  { label: 'Step back into', stride: 'into', isBackwards: true, shortcut: 'Shift+I' },
  { label: 'Step into', stride: 'into', isBackwards: false, shortcut: 'I' },
  { label: 'Step over', stride: 'over', isBackwards: false, shortcut: 'O' },
  { label: 'Step out', stride: 'out', isBackwards: false, shortcut: 'U' },
];

const TAKES_LETTERS =
  'input:not([type=range], [type=checkbox]), select, textarea, [contenteditable]:not([aria-readonly=true]), [role=menu], [role=dialog]';

export function selectEvent(event: number, phase: Step['phase'] = 'enter'): void {
  const events = useStore.getState().capture?.events;
  if (!events?.[event]) return;
  const ancestors: number[] = [];
  for (let at = events[event].parent; at !== null; at = events[at].parent) ancestors.push(at);
  setCollapsed(ancestors, false);
  useStore.setState({ step: { event, phase: isPassing(events[event]) ? phase : 'enter' } });
}

export function takeStep({ stride, isBackwards }: Move): void {
  const [timeline, { step }] = [currentTimeline(), useStore.getState()];
  const next = timeline && step && stepFrom(timeline, step, stride, isBackwards);
  if (next) selectEvent(next.event, next.phase);
}

export function stepByKey(event: KeyboardEvent): void {
  const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
  const move = MOVES.find(({ shortcut }) => shortcut === `${shiftKey ? 'Shift+' : ''}${key.toUpperCase()}`);
  if (!move || ctrlKey || metaKey || altKey || (event.composedPath()[0] as Element).closest(TAKES_LETTERS)) return;
  event.preventDefault();
  takeStep(move);
}

/** The stage or the call that an event is, or else happens in. */
function graphNodeOf(events: readonly CapturedEvent[], index: number): string | undefined {
  const isNode = (event: CapturedEvent): event is CapturedEvent => isPassing(event) || isRayEvent(event);
  const event = enclosing(events, index, isNode)?.event;
  if (!event || isStageEvent(event)) return event && stageId(event.shader);
  const { file, line, column } = event.place ?? {};
  const calls = refreshOutline().snapshot?.outline.calls;
  return calls?.find(({ place }) => place.file === file && place.line === line && place.column === column)?.id;
}

/** Points the source and the graph at the event where the debugger stands. */
export function markStep(): void {
  const { capture, step, graphMarks } = useStore.getState();
  useStore.setState({
    currentLine: step && capture?.events[step.event].place,
    graphMarks: { ...graphMarks, current: step && capture && graphNodeOf(capture.events, step.event) },
  });
}
