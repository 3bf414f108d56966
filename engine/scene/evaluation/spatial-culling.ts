import { Box3, MathUtils, Vector3 } from 'three';
import type { Culling } from '../document/schema/culling.ts';
import type { Vec3 } from '../scene.ts';
import { quote } from '../wording.ts';
import type { Pose } from './pose.ts';

/** For each placement, the rule of position or size that drops it, if any. Empty if there are no such rules. */
export type Drops = readonly (string | undefined)[];

interface SpatialRule {
  keeps(box: Box3): boolean;
  reason: string;
}

export const cullsByCamera = ({ sphere, minSolidAngle }: Culling): boolean =>
  (sphere !== undefined && !sphere.center) || minSolidAngle !== undefined;

function sphereRule({ center, radius }: NonNullable<Culling['sphere']>, eye: Vec3): SpatialRule {
  const point = new Vector3(...(center ?? eye));
  return {
    keeps: (box) => box.distanceToPoint(point) <= radius,
    reason: `Sphere culling: it is more than ${radius} m from ${center ? `(${center.join(', ')})` : 'the camera'}`,
  };
}

function planeRule(name: string, { normal, distance = 0 }: NonNullable<Culling['planes']>[string]): SpatialRule {
  const { x, y, z } = new Vector3(...normal).normalize();
  return {
    keeps: ({ min, max }) =>
      x * (x > 0 ? max : min).x + y * (y > 0 ? max : min).y + z * (z > 0 ? max : min).z + distance >= 0,
    reason: `Plane culling: it is wholly behind plane ${quote(name)}`,
  };
}

/** The angle is that of the cone from the eye around the box's bounding sphere: 2 asin(radius / distance). */
function solidAngleRule(degrees: number, eye: Vec3): SpatialRule {
  const sine = Math.sin(MathUtils.degToRad(degrees / 2));
  const [point, center] = [new Vector3(...eye), new Vector3()];
  return {
    keeps: (box) => box.min.distanceTo(box.max) / 2 > sine * box.getCenter(center).distanceTo(point),
    reason: `Solid angle culling: it spans ${degrees}° or less from the camera`,
  };
}

export function cullSpatially(culling: Culling, pose: Pose, eye: Vec3): Drops {
  const rules = [
    ...(culling.sphere ? [sphereRule(culling.sphere, eye)] : []),
    ...Object.entries(culling.planes ?? {}).map(([name, plane]) => planeRule(name, plane)),
    ...(culling.minSolidAngle === undefined ? [] : [solidAngleRule(culling.minSolidAngle, eye)]),
  ];
  if (!rules.length) return [];
  const box = new Box3();
  const fails = (rule: SpatialRule) => !rule.keeps(box);
  return pose.graph.placements.map((_, index) =>
    pose.worldBox(index, box).isEmpty() ? undefined : rules.find(fails)?.reason,
  );
}
