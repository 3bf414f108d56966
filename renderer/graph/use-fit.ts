import { getViewportForBounds, useReactFlow } from '@xyflow/react';
import { type RefObject, useEffect, useRef } from 'react';
import type { FlowNode } from './nodes.tsx';
import { useGraph } from './state.ts';

export const MIN_ZOOM = 0.15;
const MAX_FITTED_ZOOM = 1.35;
/** Room for the edges that go round the nodes. */
const MARGIN = 18;

/**
 * Keeps the graph fitted to its panel as either changes, until the user pans or zooms. Returns what to call when they
 * do. Moving a node changes nothing.
 */
export function useFit(
  panel: RefObject<HTMLElement | null>,
  nodes: readonly FlowNode[],
  layoutKey: string,
): () => void {
  const { setViewport } = useReactFlow();
  const fits = useGraph((state) => state.fits);
  const latest = useRef({ nodes, fits, isFollowing: true });
  latest.current.nodes = nodes;
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new layout is a reason to fit again
  useEffect(() => {
    if (fits !== latest.current.fits) Object.assign(latest.current, { fits, isFollowing: true });
    const observer = new ResizeObserver(([{ contentRect }]) => {
      const whole = latest.current.nodes.filter(({ parentId }) => !parentId);
      if (!latest.current.isFollowing || contentRect.width === 0 || contentRect.height === 0) return;
      const [x, y] = [
        Math.min(...whole.map((node) => node.position.x)),
        Math.min(...whole.map((node) => node.position.y)),
      ];
      const width = Math.max(...whole.map((node) => node.position.x + (node.width ?? 0))) - x + MARGIN;
      const height = Math.max(...whole.map((node) => node.position.y + (node.height ?? 0))) - y + MARGIN;
      const bounds = { x: x - MARGIN / 4, y: y - MARGIN / 4, width: width + MARGIN / 4, height: height + MARGIN / 4 };
      void setViewport(
        getViewportForBounds(bounds, contentRect.width, contentRect.height, MIN_ZOOM, MAX_FITTED_ZOOM, '4px'),
      );
    });
    observer.observe(panel.current as HTMLElement);
    return () => observer.disconnect();
  }, [panel, setViewport, fits, layoutKey]);
  return () => {
    latest.current.isFollowing = false;
  };
}
