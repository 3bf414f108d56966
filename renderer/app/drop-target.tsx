import { Download } from 'lucide-react';
import { type DragEvent, type ReactNode, useState } from 'react';
import { receiveDrop } from '../host/drop.ts';
import { openFile } from './engine.ts';
import { showError } from './store.ts';

const hasFiles = (event: DragEvent): boolean => event.dataTransfer.types.includes('Files');

/** The whole window takes files. The overlay covers it during a drag, so leaving the overlay ends the drag. */
export function DropTarget({ children }: { children: ReactNode }): ReactNode {
  const [isOver, setOver] = useState(false);
  function onDragOver(event: DragEvent): void {
    if (!hasFiles(event)) return;
    event.preventDefault();
    setOver(true);
  }
  function onDrop(event: DragEvent): void {
    if (!hasFiles(event)) return;
    event.preventDefault();
    setOver(false);
    receiveDrop(event.nativeEvent).then(openFile).catch(showError);
  }
  return (
    <div className="app" onDragOverCapture={onDragOver} onDropCapture={onDrop}>
      {children}
      {isOver && (
        <div className="drop-overlay" onDragLeaveCapture={() => setOver(false)}>
          <p className="raised row">
            <Download /> Drop a model or a scene to open it in place of this one
          </p>
        </div>
      )}
    </div>
  );
}
