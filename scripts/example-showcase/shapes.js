import { BufferGeometry, CatmullRomCurve3, Float32BufferAttribute, Vector3 } from 'three';
import { around, between, lerp, lumps, TURN } from './noise.js';

export const point = (x, y, z) => new Vector3(x, y, z);
export const anyDirection = () => point(0, 0, 0).setFromSphericalCoords(1, Math.acos(around(1)), between(0, TURN));
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const stepsOf = (steps) => (Array.isArray(steps) ? steps : times(steps + 1, (step) => step / steps));

/**
 * A grid over `place(u, v)`, which faces the way of U crossed with V. `across` and `down` are counts of cells from 0 to
 * 1, or lists of values. `color` is linear, or a function of the place.
 */
export function surface(across, down, place, { uv = (u, v) => [u, v], color = [1, 1, 1] } = {}) {
  const [us, vs] = [stepsOf(across), stepsOf(down)];
  const [positions, normals, uvs, colors, indices] = [[], [], [], [], []];
  const step = 2e-4;
  for (const v of vs) {
    for (const u of us) {
      const here = place(u, v);
      // A pole has no normal of its own.
      const near = Math.min(Math.max(v, vs[0] + 2 * step), vs.at(-1) - 2 * step);
      const alongU = place(u + step, near).sub(place(u - step, near));
      positions.push(...here);
      normals.push(
        ...alongU
          .normalize()
          .cross(place(u, near + step).sub(place(u, near - step)))
          .normalize(),
      );
      uvs.push(...uv(u, v, here));
      colors.push(...(Array.isArray(color) ? color : color(u, v, here)));
    }
  }
  for (let at = 0; at < us.length * (vs.length - 1); at++) {
    if ((at + 1) % us.length) indices.push(at, at + 1, at + us.length + 1, at, at + us.length + 1, at + us.length);
  }
  return new BufferGeometry()
    .setIndex(indices)
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('normal', new Float32BufferAttribute(normals, 3))
    .setAttribute('uv', new Float32BufferAttribute(uvs, 2))
    .setAttribute('color', new Float32BufferAttribute(colors, 3));
}

export const curveThrough = (points) => new CatmullRomCurve3(points.map((each) => point(...each)));

/** Turns a smooth line through `[radius, y]` points about Y. Going up, it faces out. `warp` may move each point. */
export function lathe(profile, { sides = 48, rings = 4, warp = (place) => place, ...looks } = {}) {
  const curve = curveThrough(profile);
  const place = (u, v) => {
    const { x, y } = curve.getPoint(v);
    return warp(point(x * Math.sin(TURN * u), y, x * Math.cos(TURN * u)), u, v);
  };
  return surface(sides, rings * (profile.length - 1), place, looks);
}

/** `radius` is one number, or those at the start and the end. */
export function tube(points, radius, { sides = 6, rings = 4, flatten = 1, ...looks } = {}) {
  const curve = curveThrough(points);
  const [from, to = from] = [radius].flat();
  const steps = rings * (points.length - 1);
  const { normals } = curve.computeFrenetFrames(steps);
  const place = (u, v) => {
    const tangent = curve.getTangent(v);
    const normal = normals[Math.round((curve.getLengths(steps)[Math.round(v * steps)] / curve.getLength()) * steps)];
    const out = (normal ?? normals.at(-1))
      .clone()
      .projectOnPlane(tangent)
      .normalize()
      .applyAxisAngle(tangent, TURN * u);
    out.z *= flatten;
    return curve.getPoint(v).addScaledVector(out, lerp(from, to, v));
  };
  return surface(sides, steps, place, looks);
}

export const ring = (radius, thickness, sides = 40) =>
  surface(sides, 8, (u, v) =>
    point(0, 0, radius + thickness * Math.cos(TURN * v))
      .applyAxisAngle(point(0, 1, 0), TURN * u)
      .setY(thickness * Math.sin(TURN * v)),
  );

export const ball = (radius, sides = 12) =>
  surface(sides, sides / 2, (u, v) => point(0, 0, 0).setFromSphericalCoords(radius, Math.PI * (1 - v), TURN * u));

/** A box with rounded edges, worn by up to `wear` metres. A texture covers `tile` metres, with U along its length. */
export function block(size, { bevel = 0.004, wear = 0, cell = 1, tile = 1, color, warp = (place) => place } = {}) {
  const [seed, shift] = [between(0, 9), [between(0, 1), between(0, 1)]];
  const inner = point(...size)
    .multiplyScalar(0.5)
    .subScalar(bevel);
  const knots = (axis) => {
    const half = inner.getComponent(axis);
    const cells = Math.ceil(size[axis] / cell);
    return [-half - bevel, ...times(cells + 1, (step) => lerp(-half, half, step / cells)), half + bevel];
  };
  return [0, 1, 2].flatMap((axis) =>
    [1, -1].map((side) => {
      const [first, second] = side > 0 ? [(axis + 1) % 3, (axis + 2) % 3] : [(axis + 2) % 3, (axis + 1) % 3];
      const place = (u, v) => {
        const onBox = point(0, 0, 0)
          .setComponent(axis, (side * size[axis]) / 2)
          .setComponent(first, u)
          .setComponent(second, v);
        const core = onBox.clone().clamp(inner.clone().negate(), inner);
        const out = onBox.sub(core).normalize();
        const worn = wear * (lumps(core, 0.11, seed) + 0.6 * lumps(core, 0.04, seed));
        return warp(core.addScaledVector(out, bevel + worn));
      };
      const uv = (u, v) =>
        (size[first] >= size[second] ? [u, v] : [v, u]).map((value, index) => value / tile + shift[index]);
      return surface(knots(first), knots(second), place, { uv, color });
    }),
  );
}

/** Moves one geometry or a list of them, after turning it about X, Z and Y by radians. */
export function put(geometries, [x, y, z], [aboutX, aboutY, aboutZ] = [0, 0, 0]) {
  return [geometries].flat(9).map((each) => each.rotateX(aboutX).rotateZ(aboutZ).rotateY(aboutY).translate(x, y, z));
}

/** A slightly different shade each time. */
export function tint(low = 0.75) {
  const [light, warmth] = [between(low, 1), between(0, 0.1)];
  return [light, light * (1 - 0.4 * warmth), light * (1 - warmth)];
}
