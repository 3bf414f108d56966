import type { ComponentProps, ReactNode } from 'react';
import { canvas, focusCanvas } from './canvas.ts';

interface Props extends ComponentProps<'g'> {
  label: string;
  onGrab(press: PointerEvent): void;
}

/** Something drawn over the picture that the left button takes. Any other press moves the view, as on the canvas. */
export function Grabbable({ label, onGrab, className = '', children, ...rest }: Props): ReactNode {
  function onPointerDown(event: PointerEvent): void {
    event.preventDefault();
    focusCanvas();
    if (event.button === 0 && !event.altKey) onGrab(event);
    else canvas.dispatchEvent(new PointerEvent('pointerdown', event));
  }
  return (
    <g className={`grabbable ${className}`} onPointerDown={({ nativeEvent }) => onPointerDown(nativeEvent)} {...rest}>
      <title>{label}</title>
      {children}
    </g>
  );
}
