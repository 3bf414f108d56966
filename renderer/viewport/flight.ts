import type { Vector2 } from 'three';
import type { Vec3 } from '../../engine/scene/scene.ts';
import { changeView, useStore } from '../app/store.ts';
import { rough } from '../controls/format.ts';
import { fly, orbitAbout, step, targetDistance, toPerspective } from './camera-moves.ts';
import { canvas } from './canvas.ts';
import { lastPointer, pointerOf, runDrag } from './drag.ts';
import { cameraInView, moveCamera, sceneSize } from './navigation.ts';
import { useViewport } from './state.ts';

/** By their places on the keyboard, whatever its layout: to the right, up and ahead. */
const HEADINGS: Record<string, Vec3> = {
  KeyW: [0, 0, 1],
  KeyS: [0, 0, -1],
  KeyD: [1, 0, 0],
  KeyA: [-1, 0, 0],
  KeyE: [0, 1, 0],
  KeyQ: [0, -1, 0],
};
const HURRY = 4;
const RADIANS_PER_HEIGHT = Math.PI / 2;
/** A stalled page must not throw the view across the scene. */
const LONGEST_STEP_S = 0.25;

/** What the wheel has made of the speed. */
let throttle = 1;

/** Looks around with the pointer and flies with the keys: while `press` lasts, or else until a click. */
export function startFlight(press?: PointerEvent): void {
  const camera = cameraInView();
  if (!camera) return;
  const before = useStore.getState().view.camera;
  // Between the scene's size and the subject's distance, as a vast floor says little about the subject.
  const cruise = Math.sqrt(sceneSize() * targetDistance(camera)) / 3;
  const held = new Set<string>();
  let last: Vector2 = press ? pointerOf(press) : lastPointer();
  let [isHurried, flownTo] = [false, performance.now()];

  function advance(): void {
    const now = performance.now();
    const metres = Math.min((now - flownTo) / 1000, LONGEST_STEP_S) * cruise * throttle * (isHurried ? HURRY : 1);
    flownTo = now;
    const way = [...held].reduce<Vec3>((sum, code) => step(sum, HEADINGS[code], metres), [0, 0, 0]);
    if (held.size > 0) moveCamera((camera) => fly(toPerspective(camera), way));
  }

  let frame = requestAnimationFrame(function tick() {
    advance();
    frame = requestAnimationFrame(tick);
  });

  function showSpeed(): void {
    const readout = `Fly with W A S D, Q down, E up, Shift faster. The wheel sets the speed: ${rough(cruise * throttle)} m/s`;
    useViewport.setState({ readout });
  }

  runDrag(
    {
      move(pointer) {
        const { x, y } = pointer
          .clone()
          .sub(last)
          .multiplyScalar(RADIANS_PER_HEIGHT / canvas.clientHeight);
        last = pointer;
        if (x === 0 && y === 0) return;
        moveCamera(toPerspective);
        moveCamera((camera) => orbitAbout(camera, camera.eye, -x, y));
      },
      key({ type, code, shiftKey }) {
        advance();
        isHurried = shiftKey;
        if (type === 'keyup') held.delete(code);
        else if (code in HEADINGS) held.add(code);
      },
      wheel({ deltaY }) {
        throttle = Math.min(100, Math.max(0.01, throttle * 2 ** (-deltaY / 360)));
        showSpeed();
      },
      end: () => cancelAnimationFrame(frame),
      cancel() {
        cancelAnimationFrame(frame);
        changeView({ camera: before });
      },
    },
    press,
  );
  useViewport.setState({ pivot: undefined });
  showSpeed();
}
