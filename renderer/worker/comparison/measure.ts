import { compareImages } from '../../../engine/profile/image-difference.ts';
import type { LinearImage } from '../../../engine/scene/scene.ts';
import type { DifferenceMap, LiveReport } from './messages.ts';
import { displayedValues, type SidePicture } from './picture-file.ts';

/** A preview, which has no `samples`, gets a map and no figures. */
export function measure(pictures: SidePicture[], samples?: number): Pick<LiveReport, 'map' | 'measurement'> {
  const isOfDisplay = pictures.some(({ linear }) => !linear);
  const [a, b] = pictures.map(({ linear, display }) => ({
    display,
    linear: linear && !isOfDisplay ? linear : displayedValues(display),
  }));
  const measurement = samples === undefined ? undefined : { ...compareImages(a, b), samples, isOfDisplay };
  return { measurement, map: differenceMap(a.linear, b.linear) };
}

function differenceMap({ width, height, pixels: a }: LinearImage, { pixels: b }: LinearImage): DifferenceMap {
  const values = new Float32Array(width * height);
  for (let i = 0, at = 0; i < values.length; i++, at += 4) {
    values[i] = Math.max(Math.abs(a[at] - b[at]), Math.abs(a[at + 1] - b[at + 1]), Math.abs(a[at + 2] - b[at + 2]));
  }
  return { width, height, values };
}
