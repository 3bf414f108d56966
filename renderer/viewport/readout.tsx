import { type ReactNode, useCallback, useSyncExternalStore } from 'react';
import { engine } from '../app/engine.ts';
import { useSettings, useStore } from '../app/store.ts';
import { decimal, rough } from '../controls/format.ts';
import { useAnswer } from '../controls/use-answer.ts';
import type { Layer } from '../worker/screen.ts';
import { canvas } from './canvas.ts';
import { type Tool, useViewport } from './state.ts';

const TOOL_HINTS: Partial<Record<Tool, string>> = {
  orbit: 'Drag to orbit, Shift+drag to pan, scroll to zoom',
  environment: 'Drag sideways to turn the environment',
  focus: 'Click what should be sharp',
  explain: 'Click a pixel that looks wrong',
};
const KEYMAP_HINTS = {
  default: 'Alt+drag orbits · middle drag pans · right drag flies',
  blender: 'Middle drag orbits · with Shift it pans',
};

function describe(layer: Layer, values: readonly number[]): string {
  if (layer === 'depth') return `Depth ${values[0].toPrecision(4)} m`;
  const three = values.slice(0, 3);
  if (layer === 'picture') return `Linear ${three.map(rough).join(', ')}`;
  return `${layer === 'albedo' ? 'Albedo' : 'Normal'} ${three.map((part) => decimal(Number(decimal(part, 3)), 3)).join(', ')}`;
}

function onHoverChange(notify: () => void): () => void {
  const listening = new AbortController();
  for (const type of ['pointerenter', 'pointerleave']) canvas.addEventListener(type, notify, listening);
  return () => listening.abort();
}

function Value(): ReactNode {
  const { u, v } = useStore((state) => state.pointer);
  const status = useStore((state) => state.status);
  const layer = useViewport((state) => state.layer);
  const ask = useCallback(async () => layer && status && (await engine).screen.valueAt(u, v), [u, v, status, layer]);
  const value = useAnswer(ask);
  return (
    value && (
      <p className="overlay-chip overlay-value numbers" title="Under the pointer">
        {describe(value.layer, value.values)}
      </p>
    )
  );
}

/** What a drag is doing, or else how to use the tool; and the value under the pointer. */
export function Readout(): ReactNode {
  const readout = useViewport((state) => state.readout);
  const isDragging = useViewport((state) => state.isDragging);
  const toolHint = useViewport((state) => TOOL_HINTS[state.tool]);
  const keymap = useSettings((settings) => settings.keymap);
  const isHovered = useSyncExternalStore(onHoverChange, () => canvas.matches(':hover'));
  const hasMoved = useStore((state) => state.view.camera !== undefined);
  const hint = toolHint ?? (isHovered && !hasMoved ? KEYMAP_HINTS[keymap] : undefined);
  return (
    <div className="overlay-readout row">
      {(readout ?? hint) && <p className={`overlay-chip clip numbers ${readout ? '' : 'muted'}`}>{readout ?? hint}</p>}
      {isHovered && !isDragging && <Value />}
    </div>
  );
}
