import { useVirtualizer } from '@tanstack/react-virtual';
import { type ComponentProps, type CSSProperties, type ReactNode, useEffect, useRef } from 'react';

interface Props extends Omit<ComponentProps<'div'>, 'children'> {
  count: number;
  rowHeight: number;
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
    estimateSize: () => rowHeight,
    overscan: 8,
  });
  useEffect(() => {
    if (current >= 0) rows.scrollToIndex(current);
  }, [current, rows]);
  return (
    <div ref={scroller} className="virtual-list" {...rest}>
      <div style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => children(index, { top: start, height: rowHeight }))}
      </div>
    </div>
  );
}
