/** What the 3D view asks of the worker. The page draws on without waiting for any of it. */
import { useCallback, useEffect, useMemo, useState } from 'react';
import type { Ray } from '../../engine/inspect/capture.ts';
import type { TreeBoxes } from '../../engine/inspect/tree-boxes.ts';
import { engine } from '../app/engine.ts';
import { useStore } from '../app/store.ts';
import { useAnswer } from '../controls/use-answer.ts';
import type { Size } from '../worker/frame-loop.ts';
import type { Backdrop, Viewpoint } from '../worker/surveys.ts';
import type { RayModel } from './ray-model.ts';
import { useRays } from './state.ts';
import { chooseViewpoint, cutawayFor, keyPoints } from './viewpoint.ts';

const SETTLE_MS = 400;
/** The longer side of a backdrop while its camera moves, and at most. */
const SIDES = { software: { moving: 80, resting: 320 }, gpu: { moving: 480, resting: 1280 } };

const render = async (viewpoints: Viewpoint[], size: Size): Promise<Backdrop[]> =>
  (await engine).surveys.backdrops(viewpoints, size);

/** The value, once it has stopped changing. */
function useSettled<T>(value: T): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

export function useViewpoint(model: RayModel, size: Size | undefined): Viewpoint | undefined {
  const own = useRays((state) => state.camera);
  const wantsCut = useRays((state) => state.isCutAway);
  const isChoosing = own === undefined;
  const chosen = useAnswer(
    useCallback(
      async () => (isChoosing && size ? chooseViewpoint(model, size.width / size.height, render) : undefined),
      [isChoosing, model, size],
    ),
  );
  const [last, setLast] = useState(chosen);
  if (chosen && chosen !== last) setLast(chosen);
  const camera = own ?? last?.camera;
  const isCutAway = wantsCut ?? last?.cutaway !== undefined;
  const points = useMemo(() => keyPoints(model), [model]);
  return useMemo(
    () => camera && { camera, cutaway: isCutAway ? cutawayFor(camera, points, model) : undefined },
    [camera, isCutAway, points, model],
  );
}

export function useBackdrop(viewpoint: Viewpoint | undefined, size: Size | undefined): Backdrop | undefined {
  const picture = useSettled(useStore((state) => state.picture));
  const sides = SIDES[useStore((state) => state.adapter?.isSoftware) ? 'software' : 'gpu'];
  const own = useRays((state) => state.camera);
  const side = useSettled(own) === own ? sides.resting : sides.moving;
  return useAnswer(
    useCallback(async () => {
      if (!viewpoint || !size || !picture) return undefined;
      // Twice the page's pixels stand in for smoothing the edges.
      const scale = Math.min(2, side / Math.max(size.width, size.height));
      const [width, height] = [size.width, size.height].map((length) => Math.max(2, Math.round(length * scale)));
      return (await render([viewpoint], { width, height }))[0];
    }, [viewpoint, size, picture, side]),
  );
}

export function useBoxes(currentRay: Ray | undefined): TreeBoxes | undefined {
  const picture = useSettled(useStore((state) => state.picture));
  const which = useRays((state) => state.boxes);
  const level = useRays((state) => state.level);
  const ray = which === 'ray' ? currentRay : undefined;
  return useAnswer(
    useCallback(
      async () => (picture && (which === 'all' || ray) ? (await engine).surveys.treeBoxes(level, ray) : undefined),
      [picture, which, level, ray],
    ),
  );
}
