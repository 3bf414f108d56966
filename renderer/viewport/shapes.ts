/** SVG paths for things in the scene. */
import type { Vector2, Vector3 } from 'three';
import type { Sight } from './sight.ts';

const CIRCLE_STEPS = 64;

const place = ({ x, y }: Vector2): string => `${x.toFixed(1)} ${y.toFixed(1)}`;

export const pathThrough = (points: readonly Vector2[]): string => `M${points.map(place).join('L')}`;

export type Line = readonly [Vector3, Vector3];

export function pathOfLines(sight: Sight, lines: readonly Line[]): string {
  return lines
    .map(([from, to]) => sight.projectLine(from, to))
    .map((ends) => (ends ? pathThrough(ends) : ''))
    .join('');
}

export const loopThrough = (points: readonly Vector3[]): Line[] =>
  points.map((point, i) => [point, points[(i + 1) % points.length]]);

/** Evenly round an ellipse with these two half axes, starting at the first. */
export function circle(centre: Vector3, u: Vector3, v: Vector3, steps = CIRCLE_STEPS): Vector3[] {
  return Array.from({ length: steps }, (_, i) => {
    const angle = (2 * Math.PI * i) / steps;
    return centre.clone().addScaledVector(u, Math.cos(angle)).addScaledVector(v, Math.sin(angle));
  });
}

export const translation = (point: Vector2): string => `translate(${place(point)})`;
