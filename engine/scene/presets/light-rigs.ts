import { MathUtils, Sphere, Vector3 } from 'three';
import type { EnvironmentEntry, LightEntry } from '../document/schema/document.ts';
import { toBox } from '../evaluation/pose.ts';
import { mapValues } from '../records.ts';
import type { Bounds } from '../scene.ts';

export interface LightRig {
  name: string;
  description: string;
  /** The rig around a subject, for a camera at `azimuth` degrees from +Z towards +X. */
  fit(bounds: Bounds, azimuth?: number): { lights: Record<string, LightEntry>; environment: EnvironmentEntry };
}

/** A rectangle that faces the subject. Angles are degrees from the camera, and lengths are in the subject's radii. */
interface Softbox {
  azimuth: number;
  elevation: number;
  distance: number;
  size: [number, number];
  /** At the subject's centre, were the light a point. */
  lux: number;
  color?: [number, number, number];
}

/** That of the view which frames a scene without a camera. */
const USUAL_AZIMUTH = 35;

const short = (value: number): number => Number(value.toPrecision(4));

function place({ azimuth, elevation, distance, size, lux, color }: Softbox, subject: Sphere, turn: number): LightEntry {
  const { degToRad } = MathUtils;
  const radius = subject.radius || 1;
  const outward = new Vector3().setFromSphericalCoords(1, degToRad(90 - elevation), degToRad(azimuth + turn));
  const [x, y, z] = outward.toArray().map((part) => Number(part.toFixed(4)));
  return {
    type: 'rectangle',
    position: new Vector3(x, y, z)
      .multiplyScalar(short(distance * radius))
      .add(subject.center)
      .toArray(),
    direction: [0 - x, 0 - y, 0 - z],
    size: [short(size[0] * radius), short(size[1] * radius)],
    ...(color && { color }),
    intensity: short(lux * (distance * radius) ** 2),
  };
}

function rig(
  name: string,
  description: string,
  environment: EnvironmentEntry,
  boxes: Record<string, Softbox>,
): LightRig {
  return {
    name,
    description,
    fit(bounds, azimuth = USUAL_AZIMUTH) {
      const subject = toBox(bounds).getBoundingSphere(new Sphere());
      return { lights: mapValues(boxes, (box) => place(box, subject, azimuth)), environment };
    },
  };
}

export const LIGHT_RIGS: readonly LightRig[] = [
  rig(
    'Three-point',
    'A warm key, a cool fill and a rim from behind: form and depth for most subjects.',
    [0.04, 0.04, 0.045],
    {
      Key: { azimuth: -45, elevation: 35, distance: 4, size: [2.2, 2.2], lux: 2.8, color: [1, 0.94, 0.86] },
      Fill: { azimuth: 55, elevation: 15, distance: 5, size: [4, 4], lux: 0.7, color: [0.86, 0.93, 1] },
      Rim: { azimuth: 150, elevation: 45, distance: 4, size: [1.2, 2], lux: 2.4 },
    },
  ),
  rig('High key', 'A wide light overhead and two beside the camera: bright and even, for products.', [0.3, 0.3, 0.3], {
    Top: { azimuth: 0, elevation: 80, distance: 3.5, size: [4, 3], lux: 1.7 },
    Left: { azimuth: -60, elevation: 20, distance: 4, size: [2.5, 3], lux: 1.1 },
    Right: { azimuth: 65, elevation: 20, distance: 4, size: [2.5, 3], lux: 0.7 },
  }),
  rig(
    'Low key',
    'Two tall strips behind and a little from above: bright edges in the dark, for glass and metal.',
    [0.004, 0.004, 0.005],
    {
      'Left strip': { azimuth: -115, elevation: 20, distance: 4.5, size: [0.7, 3], lux: 2.6, color: [0.85, 0.92, 1] },
      'Right strip': { azimuth: 115, elevation: 20, distance: 4.5, size: [0.7, 3], lux: 2.6, color: [1, 0.9, 0.78] },
      Top: { azimuth: -15, elevation: 60, distance: 4, size: [2, 1], lux: 0.6 },
    },
  ),
];
