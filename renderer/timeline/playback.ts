import { changeView, useStore } from '../app/store.ts';

let request = 0;

/** Loops in real time, skipping what the tracer cannot keep up with. It runs on while the panel is hidden. */
export function play(): void {
  const origin = performance.now() - useStore.getState().view.time * 1000;
  function tick(): void {
    const { isPlaying, scene } = useStore.getState();
    if (!isPlaying || !scene?.duration) return;
    changeView({ time: ((performance.now() - origin) / 1000) % scene.duration });
    request = requestAnimationFrame(tick);
  }
  useStore.setState({ isPlaying: true });
  tick();
}

export function pause(): void {
  cancelAnimationFrame(request);
  useStore.setState({ isPlaying: false });
}
