import { type ReactNode, useMemo } from 'react';
import { useStore } from '../app/store.ts';
import { resolvedDocument } from '../project/index.ts';
import type { Size } from '../worker/frame-loop.ts';
import { AxisWidget } from './axis-widget.tsx';
import { canvas } from './canvas.ts';
import { Explanation } from './explanation.tsx';
import { Gizmo } from './gizmo/gizmo.tsx';
import { Handles } from './handles.tsx';
import { cameraInView } from './navigation.ts';
import { drawOverlaysIn } from './overlay-sync.ts';
import { OverlayBar, ToolStrip } from './overlay-tools.tsx';
import { fitted } from './picture-box.ts';
import { Readout } from './readout.tsx';
import { translation } from './shapes.ts';
import { Sight } from './sight.ts';
import { useViewport } from './state.ts';
import './scene-overlay.css';

/** Dims what the camera's picture leaves out. */
function FrameGuides({ size }: { size: Size }): ReactNode {
  const shot = useStore((state) => resolvedDocument(state).render?.size);
  const showsThirds = useViewport((state) => state.showsThirds);
  const { left, top, width, height } = fitted(shot ? { width: shot[0], height: shot[1] } : size, size);
  const frame = `M${left} ${top}h${width}v${height}h${-width}Z`;
  const thirds = [1, 2].map(
    (i) => `M${left + (i * width) / 3} ${top}v${height}M${left} ${top + (i * height) / 3}h${width}`,
  );
  return (
    <>
      {shot && <path className="passepartout" d={`M0 0H${size.width}V${size.height}H0Z${frame}`} />}
      {showsThirds && <path className="thirds" d={thirds.join('')} />}
    </>
  );
}

function PointerMarks(): ReactNode {
  const box = useViewport((state) => state.box);
  const spot = useViewport((state) => state.spot);
  return (
    <>
      {box && <path className="select-box" d={`M${box.min.x} ${box.min.y}H${box.max.x}V${box.max.y}H${box.min.x}Z`} />}
      {spot && <circle className="spot" r={6} transform={translation(spot)} />}
    </>
  );
}

/** Over a handle, the wheel still zooms. */
function passWheelOn(element: SVGSVGElement): () => void {
  const pass = (event: WheelEvent): void => {
    event.preventDefault();
    canvas.dispatchEvent(new WheelEvent('wheel', event));
  };
  element.addEventListener('wheel', pass, { passive: false });
  return () => element.removeEventListener('wheel', pass);
}

/** All that depends on the camera. The page draws it, so it keeps up with the pointer whatever the tracer does. */
function Drawings(): ReactNode {
  const camera = useStore(cameraInView);
  const isShot = useStore((state) => state.view.camera === undefined);
  const pin = useStore((state) => state.view.pin);
  const size = useViewport((state) => state.size);
  const showsOverlays = useViewport((state) => state.showsOverlays);
  const isPointing = useViewport(({ tool }) => tool === 'focus' || tool === 'explain');
  const box = useMemo(() => fitted(pin ?? size, size), [pin, size]);
  const sight = useMemo(() => camera && new Sight(camera, box), [camera, box]);
  return (
    <>
      <div className="overlay-picture" style={box}>
        <div ref={drawOverlaysIn} />
        <svg ref={passWheelOn} aria-label="Handles">
          {isShot && !pin && <FrameGuides size={box} />}
          {sight && showsOverlays && !isPointing && <Handles sight={sight} />}
          {sight && showsOverlays && <Gizmo sight={sight} />}
          <PointerMarks />
        </svg>
        <Explanation size={box} />
      </div>
      {sight && !pin && <AxisWidget sight={sight} />}
    </>
  );
}

/** What the Scene workspace lays over the picture. */
export function SceneOverlay(): ReactNode {
  return (
    <div className="scene-overlay">
      <Drawings />
      <OverlayBar />
      <ToolStrip />
      <Readout />
    </div>
  );
}
