import {
  type KeyboardEvent,
  type ReactNode,
  useCallback,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
} from 'react';
import {
  type Capture,
  type CapturedEvent,
  enclosing,
  isRayEvent,
  type RayEvent,
} from '../../engine/inspect/capture.ts';
import { summarise } from '../../engine/inspect/format.ts';
import { useStore } from '../app/store.ts';
import { count } from '../controls/format.ts';
import { wideningBetween } from '../debug/pick.ts';
import { Waiting } from '../debug/pick-header.tsx';
import { selectEvent } from '../debug/stepping.ts';
import { step, widen } from '../viewport/camera-moves.ts';
import { listenForGestures, type MoveCamera, moveByKey } from '../viewport/gestures.ts';
import type { Size } from '../worker/frame-loop.ts';
import { drawBoxes, drawCrowds, drawPath } from './draw.ts';
import { eventAt } from './hit-test.ts';
import { hiddenIn, Lens } from './lens.ts';
import { modelOf, type RayModel } from './ray-model.ts';
import { frameThePath, useRays } from './state.ts';
import { RayTools } from './tools.tsx';
import { useLayer } from './use-layer.ts';
import { useBackdrop, useBoxes, useViewpoint } from './use-scenery.ts';
import { framePoints } from './viewpoint.ts';
import './rays3d.css';

const isMarked = (event: CapturedEvent): event is CapturedEvent =>
  event.kind === 'candidate' || event.kind === 'report' || isRayEvent(event);

const outcomeOf = (ray: RayEvent): string => (ray.outcome?.hit ? `hits ${ray.outcome.hit.object}` : summarise(ray));

export function Rays3d(): ReactNode {
  const capture = useStore((state) => state.capture);
  // The camera and the film may be ahead of the capture, and then must wait for the next.
  const model = useMemo(() => {
    const state = useStore.getState();
    const { scene, pick, picture } = state;
    if (!capture || !scene || !pick || !picture) return undefined;
    return modelOf(capture, widen(scene.camera, wideningBetween(pick.film, picture.film, state)), pick.film);
  }, [capture]);
  if (!capture || !model) return <Waiting />;
  return <RayView capture={capture} model={model} />;
}

function RayView({ capture: { events }, model }: { capture: Capture; model: RayModel }): ReactNode {
  const [under, over] = [useRef<HTMLCanvasElement>(null), useRef<HTMLCanvasElement>(null)];
  const crowd = useRef<HTMLCanvasElement>(null);
  const [size, setSize] = useState<Size>();
  const event = useStore(({ step }) => (step && step.event < events.length ? step.event : null));
  const ray = enclosing(events, event, isRayEvent);
  const within = enclosing(events, event, isMarked)?.index;
  const mark = within === ray?.index ? undefined : within;

  const viewpoint = useViewpoint(model, size);
  const backdrop = useBackdrop(viewpoint, size);
  const boxes = useBoxes((ray?.event ?? events.find(isRayEvent))?.ray);
  // The rays follow the user's hand at once, but wait for the scene when the view jumps to a new path.
  const hasMoved = useRays((state) => state.camera !== undefined);
  const shown = (!hasMoved && backdrop) || viewpoint;
  const camera = shown?.camera;
  const lens = useMemo(() => camera && size && new Lens(camera, size), [camera, size]);
  const isBehind =
    !backdrop || String([backdrop.camera.eye, backdrop.camera.target]) !== String([camera?.eye, camera?.target]);

  const move: MoveCamera = (change) => {
    const from = useRays.getState().camera ?? camera;
    if (from) useRays.setState({ camera: change(from), isCutAway: viewpoint?.cutaway !== undefined });
  };
  const eventUnder = ({ offsetX, offsetY }: PointerEvent): number | undefined =>
    lens && eventAt(model, lens, [offsetX, offsetY]);
  const onMove = useEffectEvent(move);
  const onClick = useEffectEvent((pointer: PointerEvent) => {
    const found = eventUnder(pointer);
    if (found !== undefined) selectEvent(found);
  });
  const onHover = useEffectEvent((pointer: PointerEvent) => {
    const [found, canvas] = [eventUnder(pointer), pointer.target as HTMLCanvasElement];
    canvas.style.cursor = found === undefined ? '' : 'pointer';
    canvas.title = found === undefined ? '' : `${events[found].kind} ${summarise(events[found])}`;
  });

  function onKeyDown(key: KeyboardEvent): void {
    if (key.ctrlKey || key.metaKey) return;
    const line = model.rays.find((each) => each.event === ray?.index);
    const letter = key.key.toLowerCase();
    if (letter === 'f' && line && size) {
      move(({ eye, target }) => framePoints([line.from, line.to], step(eye, target, -1), size.width / size.height));
    } else if (letter === 'a' || letter === 'f') frameThePath();
    else if (!moveByKey(key, move)) return;
    key.preventDefault();
  }

  useEffect(() => {
    const canvas = over.current as HTMLCanvasElement;
    const observer = new ResizeObserver(() => {
      const { clientWidth: width, clientHeight: height } = canvas;
      setSize(width > 0 && height > 0 ? { width, height } : undefined);
    });
    observer.observe(canvas);
    const stop = listenForGestures(canvas, onMove, { onClick, onHover });
    return () => {
      observer.disconnect();
      stop();
    };
  }, [over]);

  useEffect(() => {
    if (!backdrop || !under.current) return;
    const { pixels, width, height } = backdrop;
    Object.assign(under.current, { width, height });
    under.current.getContext('2d')?.putImageData(new ImageData(pixels, width, height), 0, 0);
  }, [backdrop, under]);

  const drawing = useMemo(() => lens && { model, lens, isHidden: hiddenIn(backdrop) }, [model, lens, backdrop]);
  useLayer(
    crowd,
    size,
    useCallback(
      (context, palette) => {
        if (!drawing) return;
        if (boxes) drawBoxes(context, { ...drawing, palette }, boxes.corners);
        drawCrowds(context, { ...drawing, palette });
      },
      [drawing, boxes],
    ),
  );
  const rayIndex = ray?.index;
  useLayer(
    over,
    size,
    useCallback(
      (context, palette) => drawing && drawPath(context, { ...drawing, palette }, { ray: rayIndex, mark }),
      [drawing, rayIndex, mark],
    ),
  );

  const rayEvents = useMemo(() => events.filter(isRayEvent), [events]);
  return (
    <div className="rays3d column">
      <div className="rays3d-view" aria-busy={isBehind}>
        <canvas ref={under} className="backdrop" />
        <canvas ref={crowd} />
        {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: it takes the keyboard, as the viewport does */}
        <canvas ref={over} role="application" aria-label="Rays in 3D" tabIndex={0} onKeyDown={onKeyDown} />
        <p className="rays3d-caption clip" role="status">
          {ray
            ? `Ray ${count(rayEvents.indexOf(ray.event) + 1)} of ${count(rayEvents.length)} ${outcomeOf(ray.event)}`
            : `The eye, the image plane and ${count(rayEvents.length, 'ray')}`}
        </p>
      </div>
      <RayTools boxes={boxes} isCutAway={viewpoint?.cutaway !== undefined} />
    </div>
  );
}
