import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Vector2 } from 'three';
import { Grabbable } from './grabbable.tsx';
import { translation } from './shapes.ts';

interface Props {
  label: string;
  icon: LucideIcon;
  at: Vector2;
  isSelected: boolean;
  onGrab(press: PointerEvent): void;
}

/** Stands in the picture for something that no ray meets. */
export function Marker({ label, icon: Icon, at, isSelected, onGrab }: Props): ReactNode {
  return (
    <Grabbable className={isSelected ? 'marker selected' : 'marker'} transform={translation(at)} {...{ label, onGrab }}>
      <circle r={11} />
      <Icon x={-7} y={-7} size={14} />
    </Grabbable>
  );
}

/** Lines that show on a light picture and on a dark one. */
export function Wire({ d, isQuiet = false }: { d: string; isQuiet?: boolean }): ReactNode {
  return ['wire-halo', isQuiet ? 'wire quiet' : 'wire'].map((name) => d && <path key={name} className={name} d={d} />);
}
