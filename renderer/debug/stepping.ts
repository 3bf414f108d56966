import { useStore } from '../app/store.ts';

export interface Step {
  event: number;
  phase: 'enter' | 'leave';
}

export function selectEvent(event: number, phase: Step['phase'] = 'enter'): void {
  useStore.setState({ step: { event, phase } });
}
