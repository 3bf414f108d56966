import { create } from 'zustand';
import type { Place } from '../../engine/compiler/outline/outline.ts';
import { openSource as openInEditor } from '../editor/tabs.ts';

/** What other panels draw on the graph, by node id. A stage inside a hit group is marked on its row. */
export interface GraphMarks {
  current?: string;
  figures?: Readonly<Record<string, string>>;
}

export interface Notice {
  message: string;
  isRefusal: boolean;
  /** Where the way on lies. */
  place?: Place;
}

interface GraphState {
  /** The node whose inspector is open. */
  inspected?: string;
  isAdding: boolean;
  /** What became of the last edit. */
  notice?: Notice;
  /** Counts requests to fit the graph to its panel. */
  fits: number;
}

export const useGraph = create<GraphState>(() => ({ isAdding: false, fits: 0 }));

export const inspect = (inspected?: string): void => useGraph.setState({ inspected, notice: undefined });

export const fitGraph = (): void => useGraph.setState(({ fits }) => ({ fits: fits + 1 }));

export function openSource({ file, line, column }: Place): void {
  useGraph.setState({ inspected: undefined });
  openInEditor({ file, line, column });
}
