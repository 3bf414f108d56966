import { MathUtils, Quaternion, Vector3 } from 'three';
import type { AnimationChannel, Model } from '../../formats/model.ts';
import type { SceneObject, Transform } from '../document/schema/objects.ts';
import type { Vec3, Vec4 } from '../scene.ts';
import { durationOf, mix, spanAt, trackOf } from './keyframes.ts';
import { getOrMake } from './memo.ts';
import { type Placing, placingOf, toVec3 } from './transform.ts';

/** A node's local transform over time. */
export interface Motion {
  duration: number;
  at(time: number, rest: Placing): Placing;
}

/** A mesh's morph weights over time. */
export interface Morphing {
  duration: number;
  at(time: number): readonly number[];
}

const unitQuaternion = (values: readonly number[]): Quaternion => new Quaternion().fromArray(values).normalize();

/** glTF 2.0, appendix C. */
function sampleChannel({ path, interpolation, times, values }: AnimationChannel, time: number): readonly number[] {
  const width = values.length / times.length / (interpolation === 'cubic' ? 3 : 1);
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

const endOf = ({ times }: AnimationChannel): number => times[times.length - 1];

function channelMotion(channels: readonly AnimationChannel[]): Motion {
  return {
    duration: Math.max(...channels.map(endOf)),
    at(time, rest) {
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
 * The motions and morphs of a model's nodes, by node index. Exporters write either one animation an object, meant to play
 * together, or alternatives such as walk and run. So each plays unless an earlier one moves what it moves.
 */
export function modelMotions(model: Model, clips: readonly string[] | undefined) {
  const playing = new Map<number, AnimationChannel[]>();
  const isTaken = ({ node, path }: AnimationChannel) => playing.get(node)?.some((other) => other.path === path);
  for (const { name, channels } of model.animations) {
    if ((clips && !clips.includes(name)) || channels.some(isTaken)) continue;
    for (const channel of channels) if (channel.times.length) getOrMake(playing, channel.node, () => []).push(channel);
  }
  const [nodes, weights] = [new Map<number, Motion>(), new Map<number, Morphing>()];
  for (const [node, channels] of playing) {
    const morph = channels.find(({ path }) => path === 'weights');
    if (morph) weights.set(node, { duration: endOf(morph), at: (time) => sampleChannel(morph, time) });
    const moving = channels.filter(({ path }) => path !== 'weights');
    if (moving.length) nodes.set(node, channelMotion(moving));
  }
  return { nodes, weights };
}

/** An object's transform over time, by its keyframes alone. */
export function keyedTransform(object: SceneObject): (time: number) => Transform {
  const track = (field: keyof Transform) =>
    trackOf(object.animation ?? {}, ({ [field]: value }) =>
      value === undefined ? value : (toVec3(value) as [number, number, number]),
    );
  const [position, rotation, scale] = [track('position'), track('rotation'), track('scale')];
  return (time) => ({
    position: position?.(time) ?? object.position,
    rotation: rotation?.(time) ?? object.rotation,
    scale: scale?.(time) ?? object.scale,
  });
}

/** An object's own keyframes and spin, if it has any. */
export function objectMotion(object: SceneObject): Motion | undefined {
  if (!object.animation) return undefined;
  const { keyframes = [], spin = [0, 0, 0] } = object.animation;
  const degreesPerSecond = Math.hypot(...spin);
  if (!keyframes.length && !degreesPerSecond) return undefined;
  const transformAt = keyedTransform(object);
  return {
    duration: durationOf(object.animation, degreesPerSecond),
    at(time) {
      const placing = placingOf(transformAt(time));
      if (!degreesPerSecond) return placing;
      const angle = MathUtils.degToRad((degreesPerSecond * time) % 360);
      const turn = new Quaternion().setFromAxisAngle(new Vector3(...spin).normalize(), angle);
      return { ...placing, rotation: new Quaternion(...placing.rotation).multiply(turn).toArray() };
    },
  };
}
