import { useVirtualizer } from '@tanstack/react-virtual';
import { type ComponentProps, type CSSProperties, type ReactNode, useCallback, useEffect, useRef } from 'react';

interface Props extends Omit<ComponentProps<'div'>, 'children'> {
  count: number;
  /** A function must keep its identity for as long as the heights stay the same. */
  rowHeight: number | ((index: number) => number);
  /** A row to keep in view. */
  current?: number;
  children(index: number, style: CSSProperties): ReactNode;
}

/** Renders only the rows in view. */
export function VirtualList({ count, rowHeight, current = -1, children, ...rest }: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => (typeof rowHeight === 'number' ? rowHeight : rowHeight(index)),
    // biome-ignore lint/correctness/useExhaustiveDependencies: a new function here is what has the rows laid out again
    getItemKey: useCallback((index: number) => index, [rowHeight]),
    overscan: 8,
  });
  useEffect(() => {
    if (current >= 0) rows.scrollToIndex(current);
  }, [current, rows]);
  return (
    <div ref={scroller} className="virtual-list" {...rest}>
      <div style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start, size }) => children(index, { top: start, height: size }))}
      </div>
    </div>
  );
}
