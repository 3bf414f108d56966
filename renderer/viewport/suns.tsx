import { Sun as SunIcon, SunMedium } from 'lucide-react';
import type { ReactNode } from 'react';
import { MathUtils, Vector3 } from 'three';
import { SKY_DEFAULTS } from '../../engine/scene/document/defaults.ts';
import { useStore } from '../app/store.ts';
import { select } from '../authoring/selection.ts';
import { beginGesture } from '../project/history.ts';
import { resolvedDocument, setInVariant } from '../project/index.ts';
import type { Piece } from '../worker/scene-queries.ts';
import { type Bearing, bearingOf, Dome, towards } from './dome.ts';
import { type Drag, pointerOf, runDrag } from './drag.ts';
import { environmentFields } from './environment-drag.ts';
import { cleanVector } from './gizmo/apply-change.ts';
import { beginChanging, snapFor } from './gizmo/transforming.ts';
import { Marker, Wire } from './marker.tsx';
import { circle, pathThrough } from './shapes.ts';
import type { Sight } from './sight.ts';
import { useViewport } from './state.ts';

const LOWEST_SKY_SUN = -10;
const HORIZON = circle(new Vector3(), new Vector3(1, 0, 0), new Vector3(0, 0, 1));

const describe = ({ elevation, azimuth }: Bearing): string => `Sun: elevation ${elevation}°, azimuth ${azimuth}°`;

function dragSun(
  press: PointerEvent,
  dome: Dome,
  from: Vector3,
  aim: (to: Bearing) => void,
  ends: Pick<Drag, 'end' | 'cancel'>,
): void {
  const follow = dome.follower(from, pointerOf(press));
  const move: Drag['move'] = (pointer, modifiers) => aim(bearingOf(follow(pointer), snapFor(modifiers)?.angle ?? 0.1));
  runDrag({ ...ends, move }, press);
}

/** The horizon, and the way up from its middle to the sun. */
function Bearings({ dome, toSun }: { dome: Dome; toSun: Vector3 }): ReactNode {
  const mast = [new Vector3(), toSun, toSun.clone().setY(0), new Vector3()];
  const d = [[...HORIZON, HORIZON[0]], mast].map((points) => pathThrough(points.map((point) => dome.place(point))));
  return <Wire d={d.join('')} />;
}

export function Sun({ piece, sight }: { piece: Piece; sight: Sight }): ReactNode {
  const isSelected = useStore((state) => state.selection.includes(piece.key));
  const { light } = piece;
  if (!light) return null;
  const [dome, toSun] = [new Dome(sight), new Vector3(...light.direction).negate()];

  const onGrab = (press: PointerEvent): void => {
    select([piece.key], press.shiftKey ? 'toggle' : 'replace');
    const changing = beginChanging(`Aim ${piece.name}`);
    const aim = (bearing: Bearing): void => {
      const direction = cleanVector(towards(bearing).negate());
      changing.update(
        [{ piece: { ...piece, light: { ...light, direction } }, fields: { direction } }],
        describe(bearing),
      );
    };
    dragSun(press, dome, toSun, aim, changing);
  };
  return (
    <>
      {isSelected && <Bearings {...{ dome, toSun }} />}
      <Marker label={piece.name} icon={SunIcon} at={dome.place(toSun)} {...{ isSelected, onGrab }} />
    </>
  );
}

/** That of a physical sky, which turns with its environment. */
export function SkySun({ sight }: { sight: Sight }): ReactNode {
  const environment = useStore((state) => environmentFields(resolvedDocument(state)));
  const isHeld = useViewport((state) => state.isDragging && state.readout?.startsWith('Sun') === true);
  if (!environment?.sky || environment.image) return null;
  const { sky, rotation = 0 } = environment;
  const own = { ...SKY_DEFAULTS, ...sky };
  const [dome, toSun] = [new Dome(sight), towards({ ...own, azimuth: own.azimuth + rotation })];

  const onGrab = (press: PointerEvent): void => {
    const label = "Aim the sky's sun";
    const gesture = beginGesture(label);
    const aim = (bearing: Bearing): void => {
      const elevation = MathUtils.clamp(bearing.elevation, LOWEST_SKY_SUN, 90);
      const value = { ...sky, elevation, azimuth: Number((bearing.azimuth - rotation).toFixed(3)) };
      gesture.update(() => setInVariant(['environment', 'sky'], value));
      useViewport.setState({ readout: describe(value) });
    };
    dragSun(press, dome, toSun, aim, gesture);
  };
  return (
    <>
      {isHeld && <Bearings {...{ dome, toSun }} />}
      <Marker label="The sky's sun" icon={SunMedium} at={dome.place(toSun)} isSelected={isHeld} onGrab={onGrab} />
    </>
  );
}
