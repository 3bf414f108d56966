import { create } from 'zustand';
import type { Camera } from '../../engine/scene/scene.ts';
import { useStore } from '../app/store.ts';

interface RaysState {
  /** The user's own choices. Without them, each path gets the viewpoint that suits it. */
  camera?: Camera;
  isCutAway?: boolean;
  boxes: 'none' | 'all' | 'ray';
  level: number;
}

export const useRays = create<RaysState>(() => ({ boxes: 'none', level: 1 }));

export const frameThePath = (): void => useRays.setState({ camera: undefined, isCutAway: undefined });

useStore.subscribe(({ file }, before) => file?.path !== before.file?.path && frameThePath());
