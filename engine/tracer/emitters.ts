/** Finds what gives off light near by, with a rough place and strength for each, which only steer the sampling. */
import { Box3, Matrix4, Triangle, Vector3 } from 'three';
import { isInvertible } from '../accel/geometries.ts';
import {
  type Instance,
  type Light,
  type Material,
  RayKind,
  type Texture,
  type TriangleGeometry,
} from '../scene/scene.ts';
import { brightness } from './light-table.ts';
import { maskOf } from './scene-tables.ts';
import { uvMatrix } from './texture-atlas.ts';

/** Glowing triangles are taken in runs long enough to make about this many, so that the tree is quick to build. */
const MAX_RUNS = 8192;
/** A triangle this many of a run's own sizes away starts a new one. */
const GAP = 30;
/** Where in its triangles a run's emission map is looked at: the weights of vertices 1 and 2. */
const PROBES = [
  [0.33, 0.33],
  [0.1, 0.1],
  [0.8, 0.1],
  [0.1, 0.8],
  [0.45, 0.1],
  [0.1, 0.45],
  [0.45, 0.45],
];
const MAX_PROBED_TRIANGLES = 8;
/** Probes can miss a bright speck, so a run that looks black still gets some samples. */
const UNSEEN_GLOW = 1e-3;

export interface Emitter {
  box: Box3;
  /** Candela, as a mean over all directions. */
  power: number;
  hasArea?: boolean;
  /** For triangles: instance, geometry, first triangle and count. */
  run?: readonly number[];
}

interface Run {
  first: number;
  count: number;
  box: Box3;
  /** Its area as seen along each axis, times its emission map's mean. */
  area: Vector3;
}

export const glows = ({ emission, unlit }: Material): boolean => !unlit && emission.some(Boolean);

/** A directional light gets no power, and so no place in the tree. */
export function emitterOfLight({ type, position, color, intensity, radius = 0, sides }: Light): Emitter {
  const reach = [0, 1, 2].map((axis) => (sides ? Math.abs(sides[0][axis]) + Math.abs(sides[1][axis]) : 2 * radius));
  const share = type === 'directional' ? 0 : type === 'rectangle' ? 0.5 : 1;
  return {
    box: new Box3().setFromCenterAndSize(new Vector3(...position), new Vector3(...reach)),
    power: share * intensity * brightness(color),
    hasArea: type === 'sphere' || type === 'rectangle',
  };
}

/** A glowing sub-mesh. */
export interface Glow {
  instance: number;
  subMesh: number;
  geometry: TriangleGeometry;
  material: Material;
  transform: Instance['transform'];
}

/** Left out, and so found only by bounces: what deforms, as its bounds are unknown, and what some bounces pass. */
export function findGlows(instances: readonly Instance[], materials: readonly Material[]): Glow[] {
  const isGlowing = materials.map(glows);
  const found: Glow[] = [];
  if (!isGlowing.includes(true)) return found;
  instances.forEach((owner, instance) => {
    const { mesh, subMeshes, transform, deformation, hiddenFrom = 0 } = owner;
    for (let subMesh = 0; subMesh < subMeshes.length; subMesh++) {
      const [geometry, { material }] = [mesh.geometries[subMesh], subMeshes[subMesh]];
      if (!isGlowing[material] || geometry.kind === 'boxes' || deformation || hiddenFrom & RayKind.reflection) continue;
      if (maskOf(owner, subMeshes[subMesh]) && isInvertible(transform))
        found.push({ instance, subMesh, geometry, material: materials[material], transform });
    }
  });
  return found;
}

export function emittersOfGlows(found: readonly Glow[]): Emitter[] {
  const triangles = found.reduce((sum, { geometry }) => sum + geometry.indices.length / 3, 0);
  const length = 2 ** Math.max(Math.ceil(Math.log2(triangles / MAX_RUNS)), 0);
  return found.flatMap(({ instance, subMesh, geometry, material, transform }) => {
    const matrix = new Matrix4().fromArray(transform);
    const { x, y, z } = new Vector3().setFromMatrixScale(matrix);
    const stretch = new Vector3(y * z, z * x, x * y);
    const radiance = brightness(material.emission) * (material.doubleSided ? 2 : 1);
    return runsOf(geometry, material.emissionTexture, length).map(({ first, count, box, area }) => ({
      box: box.clone().applyMatrix4(matrix),
      power: (radiance * area.clone().multiply(stretch).length()) / 4,
      run: [instance, subMesh, first, count],
    }));
  });
}

const knownRuns = new WeakMap<TriangleGeometry, { map?: Texture; length: number; runs: Run[] }>();

function runsOf(geometry: TriangleGeometry, map: Texture | undefined, length: number): Run[] {
  const known = knownRuns.get(geometry);
  if (known && known.map === map && known.length === length) return known.runs;
  const { positions, indices } = geometry;
  const [runs, { a, b, c }, own, size] = [[] as Run[], new Triangle(), new Box3(), new Vector3()];
  for (let triangle = 0; 3 * triangle < indices.length; triangle++) {
    own.setFromPoints([a, b, c].map((corner, i) => corner.fromArray(positions, 3 * indices[3 * triangle + i])));
    if (!Number.isFinite(a.lengthSq() + b.lengthSq() + c.lengthSq())) continue;
    let run = runs.at(-1);
    // Neighbours in the list may be far apart, as the bulbs of a string of lights are.
    if (!run || triangle >= run.first + length || run.box.distanceToPoint(a) > GAP * run.box.getSize(size).length()) {
      run = { first: triangle, count: 0, box: new Box3(), area: new Vector3() };
      runs.push(run);
    }
    const { x, y, z } = b.sub(a).cross(c.sub(a));
    run.area.add(a.set(Math.abs(x) / 2, Math.abs(y) / 2, Math.abs(z) / 2));
    run.box.union(own);
    run.count = triangle + 1 - run.first;
  }
  if (map)
    for (const run of runs)
      run.area.multiplyScalar(meanGlow(geometry, map, 3 * run.first, 3 * (run.first + run.count)));
  knownRuns.set(geometry, { map, length, runs });
  return runs;
}

function meanGlow({ indices, uvs, uvs1 }: TriangleGeometry, map: Texture, first: number, end: number): number {
  const { width, height, pixels } = map.image;
  const [set, [m0, m1, m2, m3, m4, m5]] = [map.uvSet ? uvs1 : uvs, uvMatrix(map)];
  const stride = 3 * Math.ceil((end - first) / 3 / MAX_PROBED_TRIANGLES);
  const texelOf = (place: number, size: number) => Math.floor((place - Math.floor(place)) * size) % size || 0;
  let [sum, count] = [0, 0];
  for (let at = first; at < end; at += stride) {
    for (const [s, t] of PROBES) {
      const along = (axis: number) =>
        set
          ? (1 - s - t) * set[2 * indices[at] + axis] +
            s * set[2 * indices[at + 1] + axis] +
            t * set[2 * indices[at + 2] + axis]
          : 0;
      const [u, v] = [along(0), along(1)];
      const texel = 4 * (texelOf(m1 * u + m3 * v + m5, height) * width + texelOf(m0 * u + m2 * v + m4, width));
      // Squaring is near enough to sRGB's curve.
      sum += (pixels[texel] ** 2 + pixels[texel + 1] ** 2 + pixels[texel + 2] ** 2) / (3 * 255 ** 2);
      count++;
    }
  }
  return sum / count + UNSEEN_GLOW;
}
