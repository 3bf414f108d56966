import { Dialog } from '@base-ui/react/dialog';
import { type ReactNode, useDeferredValue, useEffect, useState } from 'react';
import { Vector3 } from 'three';
import { create } from 'zustand';
import type { Vec3 } from '../../engine/scene/scene.ts';
import { showPanel } from '../app/store.ts';
import { Labelled } from '../controls/field.tsx';
import { count } from '../controls/format.ts';
import { NumberInput } from '../controls/number-input.tsx';
import { beginGesture, type Gesture } from '../project/history.ts';
import { boxAround, selected } from './actions.ts';
import { type Arrangement, arrange, MAX_COPIED_OBJECTS } from './arrange.ts';
import type { Source } from './clip.ts';
import { editScene } from './edit-scene.ts';
import { query, withAnswer } from './evaluated.ts';
import './authoring.css';

interface Request {
  sources: readonly Source[];
  pivot: Vec3;
  spacing: number;
  gesture: Gesture;
}

const useRequest = create<{ request?: Request }>(() => ({}));

const PATTERNS = { scatter: 'Scatter', grid: 'Grid', line: 'Line', circle: 'Circle' };
const NATURAL = { turn: 180, sizeSpread: 0.2 };
const EXACT = { turn: 0, sizeSpread: 0 };

export function askToArrange(): Promise<void> {
  return withAnswer(
    () => query.wholes(selected()),
    (items) => {
      const sources = items.filter(({ path }) => path[0] === 'objects');
      if (sources.length === 0) throw new Error('Select the objects to make instances of.');
      const box = boxAround(sources);
      const { x, z } = box.getSize(new Vector3());
      const pivot = box.getCenter(new Vector3()).setY(box.min.y).toArray();
      const spacing = Number((1.25 * Math.max(x, z)).toPrecision(2)) || 1;
      showPanel('viewport');
      useRequest.setState({ request: { sources, pivot, spacing, gesture: beginGesture('Make instances') } });
    },
  );
}

export function ArrangeDialog(): ReactNode {
  const request = useRequest((state) => state.request);
  return request && <Form {...request} />;
}

/** The scene shows the copies while the form is open. */
function Form({ sources, pivot, spacing, gesture }: Request): ReactNode {
  const [plan, setPlan] = useState<Arrangement>({ pattern: 'scatter', count: 20, spacing, ...NATURAL, seed: 1 });
  const [problem, setProblem] = useState<string>();
  const shown = useDeferredValue(plan);
  useEffect(() => {
    try {
      gesture.update(() => editScene('', (scene) => arrange(scene, sources, pivot, shown)));
      setProblem(undefined);
    } catch (error) {
      setProblem((error as Error).message);
    }
  }, [shown, gesture, sources, pivot]);

  function close(isKept: boolean): void {
    if (isKept && plan !== shown) gesture.update(() => editScene('', (scene) => arrange(scene, sources, pivot, plan)));
    if (isKept) gesture.end();
    else gesture.cancel();
    useRequest.setState({ request: undefined });
  }
  const change = (fields: Partial<Arrangement>): void => setPlan((old) => ({ ...old, ...fields }));
  const field = (
    label: string,
    name: keyof typeof NATURAL | 'count' | 'spacing' | 'seed',
    props: object,
    factor = 1,
  ) => (
    <Labelled label={label}>
      <NumberInput
        label={label}
        isLocal
        value={plan[name] * factor}
        onChange={(to) => change({ [name]: to / factor })}
        {...props}
      />
    </Labelled>
  );
  return (
    <Dialog.Root open disablePointerDismissal onOpenChange={() => close(false)}>
      <Dialog.Portal>
        <Dialog.Popup className="dialog arrange raised">
          <Dialog.Title className="clip">
            Instances of {sources.length === 1 ? sources[0].name : count(sources.length, 'object')}
          </Dialog.Title>
          <Dialog.Description className="muted">They share geometry. Each can be moved.</Dialog.Description>
          {field('Count', 'count', { min: 2, max: MAX_COPIED_OBJECTS, isWhole: true, step: 0.5 })}
          <Labelled label="Pattern">
            <select
              aria-label="Pattern"
              value={plan.pattern}
              onChange={({ target: { value } }) =>
                change({ pattern: value as Arrangement['pattern'], ...(value === 'scatter' ? NATURAL : EXACT) })
              }
            >
              {Object.entries(PATTERNS).map(([value, name]) => (
                <option key={value} value={value}>
                  {name}
                </option>
              ))}
            </select>
          </Labelled>
          {field('Spacing', 'spacing', { min: 0, unit: 'm', step: spacing / 100 })}
          {field('Vary turn', 'turn', { min: 0, max: 180, unit: '°' })}
          {field('Vary size', 'sizeSpread', { min: 0, max: 90, unit: '%' }, 100)}
          {field('Seed', 'seed', { min: 0, max: 2 ** 31, isWhole: true, step: 0.1 })}
          {problem && (
            <p className="error" role="alert">
              {problem}
            </p>
          )}
          <div className="dialog-buttons">
            <button type="button" className="button primary" disabled={!!problem} onClick={() => close(true)}>
              Make Instances
            </button>
            <Dialog.Close className="button">Cancel</Dialog.Close>
          </div>
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
