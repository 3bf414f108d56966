import type { ReactNode } from 'react';
import { create } from 'zustand';

const useWaits = create<{ waits: readonly { text: string }[] }>(() => ({ waits: [] }));

export const WAITING_FOR_VIEWPORT = 'Waiting for the viewport’s first sample at full size';

/** Says what is going on until `work` is done. Without a GPU, a whole picture can be a minute away. */
export function whileWaiting<T>(text: string, work: Promise<T>): Promise<T> {
  const wait = { text };
  useWaits.setState(({ waits }) => ({ waits: [...waits, wait] }));
  return work.finally(() => useWaits.setState(({ waits }) => ({ waits: waits.filter((each) => each !== wait) })));
}

export function Waiting(): ReactNode {
  const text = useWaits(({ waits }) => waits.at(-1)?.text);
  if (!text) return null;
  return (
    <div className="column render-waiting raised" role="status">
      {text}…
      <progress aria-label="Waiting" />
    </div>
  );
}
