import { Diamond } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FieldPath } from '../../engine/scene/document/field-error.ts';
import { useStore } from '../app/store.ts';
import type { Change } from '../authoring/fields.ts';
import { isAt, isKeyed, keyChange, keyframesAt } from '../authoring/keyframes.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { resolvedDocument } from '../project/index.ts';
import { animate } from './animating.ts';
import './timeline.css';

interface Props {
  label: string;
  track: FieldPath;
  field: string;
  /** At the time in view. */
  value: unknown;
  /** Where the value goes when its last key is removed. Left out: the entry that the track belongs to. */
  home?: FieldPath;
  /** Values between the keys are rounded. */
  isWhole?: boolean;
}

/** Sets or removes the key of one field at the time in view. */
export function KeyButton({
  label,
  track,
  field,
  value,
  home = [...track.slice(0, -1), field],
  isWhole,
}: Props): ReactNode {
  const state = useStore((store) => {
    const keyframes = keyframesAt(resolvedDocument(store), track);
    if (!isKeyed(keyframes, field)) return 'still';
    return keyframes.some((key) => key[field] !== undefined && isAt(key, store.view.time)) ? 'key' : 'between';
  });
  const toggle = (): void =>
    animate(`${state === 'key' ? 'Unkey' : 'Key'} ${label.toLowerCase()}`, (scene, time): Change[] => {
      if (state !== 'key')
        return [keyChange(scene, track, time, { [field]: value }), [[...track, 'whole'], isWhole || undefined]];
      const isLast = keyframesAt(scene, track).filter((key) => key[field] !== undefined).length === 1;
      return [keyChange(scene, track, time, { [field]: undefined }), ...(isLast ? [[home, value] as const] : [])];
    });
  return (
    <IconButton
      icon={Diamond}
      className="icon-button key-button"
      label={`Key ${label.toLowerCase()}`}
      aria-pressed={state === 'key'}
      data-state={state}
      onClick={toggle}
    />
  );
}
