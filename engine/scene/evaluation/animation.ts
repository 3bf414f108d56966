import { MathUtils, Quaternion, Vector3 } from 'three';
import type { AnimationChannel, Model } from '../../formats/model.ts';
import type { SceneObject, Transform } from '../document/schema/objects.ts';
import type { Vec3, Vec4 } from '../scene.ts';
import { getOrMake } from './memo.ts';
import { type Placing, placingOf, toVec3 } from './transform.ts';

/** A node's local transform over time. */
export interface Motion {
  duration: number;
  at(time: number): Placing;
}

interface Span {
  from: number;
  to: number;
  /** 0 at key `from`, 1 at key `to`. */
  blend: number;
}

/** Outside the keys, the first or last holds. */
function spanAt(times: ArrayLike<number>, time: number): Span {
  let [from, to] = [0, times.length - 1];
  if (time >= times[to]) return { from: to, to, blend: 0 };
  if (time <= times[from]) return { from, to: from, blend: 0 };
  while (to - from > 1) {
    const middle = (from + to) >> 1;
    if (times[middle] <= time) from = middle;
    else to = middle;
  }
  return { from, to, blend: (time - times[from]) / (times[to] - times[from]) };
}

const mix = (a: readonly number[], b: readonly number[], blend: number): number[] =>
  a.map((value, index) => MathUtils.lerp(value, b[index], blend));

const unitQuaternion = (values: readonly number[]): Quaternion => new Quaternion().fromArray(values).normalize();

/** glTF 2.0, appendix C. */
function sampleChannel({ path, interpolation, times, values }: AnimationChannel, time: number): readonly number[] {
  const width = path === 'rotation' ? 4 : 3;
  const element = (index: number) => [...values.subarray(index * width, (index + 1) * width)];
  // Key times are 32-bit: a step at 0.1 s must have happened when the time is 0.1.
  const { from, to, blend: t } = spanAt(times, interpolation === 'step' ? Math.fround(time) : time);
  if (interpolation === 'step') return element(from);
  if (interpolation === 'linear') {
    if (path !== 'rotation') return mix(element(from), element(to), t);
    return unitQuaternion(element(from))
      .slerp(unitQuaternion(element(to)), t)
      .toArray();
  }
  const seconds = times[to] - times[from];
  const [start, leaving, arriving, end] = [3 * from + 1, 3 * from + 2, 3 * to, 3 * to + 1].map(element);
  return start.map(
    (_, index) =>
      (2 * t ** 3 - 3 * t ** 2 + 1) * start[index] +
      (t ** 3 - 2 * t ** 2 + t) * seconds * leaving[index] +
      (-2 * t ** 3 + 3 * t ** 2) * end[index] +
      (t ** 3 - t ** 2) * seconds * arriving[index],
  );
}

function channelMotion(rest: Placing, channels: readonly AnimationChannel[]): Motion {
  return {
    duration: Math.max(...channels.map(({ times }) => times[times.length - 1])),
    at(time) {
      let { translation, rotation, scale } = rest;
      for (const channel of channels) {
        const value = sampleChannel(channel, time);
        if (channel.path === 'rotation') rotation = unitQuaternion(value).toArray() as Vec4;
        else if (channel.path === 'scale') scale = value as Vec3;
        else translation = value as Vec3;
      }
      return { translation, rotation, scale };
    },
  };
}

/**
 * The motions of a model's nodes, by node index. Exporters write either one animation an object, meant to play
 * together, or alternatives such as walk and run. So each plays unless an earlier one moves what it moves.
 */
export function modelMotions(model: Model, clips: readonly string[] | undefined): Map<number, Motion> {
  const playing = new Map<number, AnimationChannel[]>();
  const isTaken = ({ node, path }: AnimationChannel) => playing.get(node)?.some((other) => other.path === path);
  for (const { name, channels } of model.animations) {
    if ((clips && !clips.includes(name)) || channels.some(isTaken)) continue;
    for (const channel of channels) if (channel.times.length) getOrMake(playing, channel.node, () => []).push(channel);
  }
  return new Map([...playing].map(([node, channels]) => [node, channelMotion(model.nodes[node], channels)]));
}

const EASINGS = { step: () => 0, linear: (t: number) => t, smooth: (t: number) => MathUtils.smoothstep(t, 0, 1) };

/** An object's own keyframes and spin, if it has any. */
export function objectMotion(object: SceneObject): Motion | undefined {
  if (!object.animation) return undefined;
  const { keyframes = [], interpolation = 'linear', spin = [0, 0, 0] } = object.animation;
  const degreesPerSecond = Math.hypot(...spin);
  if (!keyframes.length && !degreesPerSecond) return undefined;
  const tracks = (['position', 'rotation', 'scale'] as const).map((field) => {
    const keys = keyframes.filter((key) => key[field] !== undefined);
    return { field, times: keys.map((key) => key.time), values: keys.map((key) => toVec3(key[field] ?? 0)) };
  });
  return {
    duration: keyframes.at(-1)?.time ?? 360 / degreesPerSecond,
    at(time) {
      const transform: Transform = { ...object };
      for (const { field, times, values } of tracks) {
        if (!times.length) continue;
        const { from, to, blend } = spanAt(times, time);
        transform[field] = mix(values[from], values[to], EASINGS[interpolation](blend)) as [number, number, number];
      }
      const placing = placingOf(transform);
      if (!degreesPerSecond) return placing;
      const angle = MathUtils.degToRad((degreesPerSecond * time) % 360);
      const turn = new Quaternion().setFromAxisAngle(new Vector3(...spin).normalize(), angle);
      return { ...placing, rotation: new Quaternion(...placing.rotation).multiply(turn).toArray() };
    },
  };
}
