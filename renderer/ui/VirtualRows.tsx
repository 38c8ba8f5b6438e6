import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactElement, type ReactNode, useEffect, useRef } from 'react';

interface Props {
  readonly count: number;
  readonly height: number;
  /** A row to bring into view. */
  readonly current?: number;
  readonly children: (row: number) => ReactNode;
}

export function VirtualRows({ count, height, current, children }: Props): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({ count, getScrollElement: () => scroller.current, estimateSize: () => height, overscan: 8 });
  useEffect(() => {
    if (current !== undefined) list.scrollToIndex(current);
  }, [current, list]);
  return (
    <div ref={scroller} className="scrolls">
      <div style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => (
          <div key={index} className="virtual-row" style={{ top: start, height }}>
            {children(index)}
          </div>
        ))}
      </div>
    </div>
  );
}
