import { getViewportForBounds, type Rect, useReactFlow, type Viewport } from '@xyflow/react';
import { type RefObject, useEffect, useRef } from 'react';
import { useStore } from '../app/store.ts';
import { isOrHolds } from './model.ts';
import type { FlowNode } from './nodes.tsx';
import { useGraph } from './state.ts';

export const MIN_ZOOM = 0.15;
const MAX_FITTED_ZOOM = 1.35;
/** Room for the edges that go round the nodes. */
const MARGIN = 18;
/** Below this the type is set larger, and a graph that is being debugged is shown in part, around the current node. */
export const READABLE_ZOOM = 0.8;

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
  const current = useStore(({ workspace, graphMarks }) => (workspace === 'debug' ? graphMarks.current : undefined));
  const latest = useRef({ nodes, fits, isFollowing: true });
  latest.current.nodes = nodes;
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new layout is a reason to fit again
  useEffect(() => {
    const isAskedToFit = fits !== latest.current.fits;
    if (isAskedToFit) Object.assign(latest.current, { fits, isFollowing: true });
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
      const viewOf = (part: Rect, zoom: number, maxZoom = zoom): Viewport =>
        getViewportForBounds(part, contentRect.width, contentRect.height, zoom, maxZoom, '4px');
      const fitted = viewOf(bounds, MIN_ZOOM, MAX_FITTED_ZOOM);
      const focus = whole.find(({ data }) => isOrHolds(data.node, current));
      if (!focus || isAskedToFit || fitted.zoom >= READABLE_ZOOM) return void setViewport(fitted);
      // The graph's width usually fits even so, and then it only slides up and down.
      const across =
        bounds.width * READABLE_ZOOM < contentRect.width ? bounds : { ...focus.position, width: focus.width ?? 0 };
      const centred = viewOf({ ...across, y: focus.position.y, height: focus.height ?? 0 }, READABLE_ZOOM);
      void setViewport({ ...centred, y: Math.min(centred.y, -bounds.y * READABLE_ZOOM) });
    });
    observer.observe(panel.current as HTMLElement);
    return () => observer.disconnect();
  }, [panel, setViewport, fits, layoutKey, current]);
  return () => {
    latest.current.isFollowing = false;
  };
}
